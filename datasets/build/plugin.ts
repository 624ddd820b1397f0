import { type Plugin, runnerImport } from 'vite';
import type { SiteFiles } from './site-files.ts';

/** Ships the benchmarks' data with the site, and tells the code which packs there are. `--mode offline` downloads nothing. */
export function dataPacks(): Plugin {
  let files: SiteFiles['files'] = new Map();
  return {
    name: 'data-packs',
    apply: (_, { isPreview }) => !isPreview && !process.env.VITEST,

    async config({ root = process.cwd() }, { mode }) {
      // Imported plainly, the converters would become part of the config, which Vite wants Node to be able to run.
      const { module } = await runnerImport<typeof import('./site-files')>('./datasets/build/site-files.ts', {
        root,
      });
      const site = await module.siteFiles(root, mode !== 'offline');
      files = site.files;
      return { define: { __PACKS__: JSON.stringify(site.manifest) } };
    },

    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        const content = files.get(request.url?.slice(1) ?? '');
        if (content) response.end(content);
        else next();
      });
    },

    generateBundle() {
      for (const [fileName, source] of files) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}
