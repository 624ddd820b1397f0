import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { dataPacks } from './datasets/build/plugin.ts';

// Users name their own model addresses, so connections stay open. Monaco writes inline styles. The sandbox is WebAssembly.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self' http: https:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A meta tag needs no help from the host. The dev server's inline scripts would break under it. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

/** Monaco's helper for language workers imports every feature of the editor. Loaded after the first editor, they lack their services and throw. */
const onlyChosenFeatures = {
  name: 'only-chosen-monaco-features',
  transform: {
    filter: { id: /monaco-editor.esm.vs.internal.common.workers\.js/ },
    handler: (code: string) => code.replace(/^import '.*';$/gm, ''),
  },
};

export default defineConfig({
  base: './',
  plugins: [react(), dataPacks(), contentSecurityPolicy, onlyChosenFeatures],
  optimizeDeps: { rolldownOptions: { plugins: [onlyChosenFeatures] } },
  worker: { format: 'es' },
  // Monaco is one large chunk, loaded on demand.
  build: { chunkSizeWarningLimit: 4000 },
  test: { include: ['src/**/*.test.ts', 'datasets/**/*.test.ts'], testTimeout: 60_000, maxWorkers: '100%' },
});
