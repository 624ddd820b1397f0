import { Files } from '../../benchmarks/livemace/files';
import { keyedRandom } from '../../market/random';
import { TOOL_NAMES } from './agent';
import type { OwnSetup } from './code';
import { beforeTheStep, Program } from './program';

/** Loads the code, and throws what its first step would. */
export async function assertCodeIsSound({ code, kind }: OwnSetup, start: string): Promise<void> {
  const time = Date.parse(start);
  const calls = { tools: () => TOOL_NAMES, state: () => '{}', hasModel: () => kind === 'llm' };
  const around = beforeTheStep({ time, random: keyedRandom(0, 'own', '', time), calls });
  const { error } = await new Program(code, new Files()).load(around);
  if (error) throw new Error(`The agent's code cannot run. ${error}`);
}
