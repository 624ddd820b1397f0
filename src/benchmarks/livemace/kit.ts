import type { Facilities } from '../../agents/agent';
import { Library } from '../../agents/tools/library';
import type { Tool } from '../../agents/tools/tool';
import { candleTool } from './candles';
import { codeTools } from './code-tools';
import { Files } from './files';
import { Journal } from './journal';
import { accountTool, searchTool, snapshotTool } from './market-tools';
import { tradeTool } from './trade';

/** The ten base tools of one agent, and what they keep from round to round. */
export class Kit {
  readonly files = new Files();
  readonly journal = new Journal();
  readonly library: Library;
  readonly tools: Tool[];

  constructor({ archive }: Pick<Facilities, 'archive'>) {
    this.library = new Library(archive);
    this.tools = [
      snapshotTool,
      candleTool(this.files),
      accountTool,
      this.journal.tool,
      searchTool(this.library),
      ...codeTools(this.files),
      tradeTool,
    ];
  }

  named(...names: string[]): Tool[] {
    return this.tools.filter(({ name }) => names.includes(name));
  }
}
