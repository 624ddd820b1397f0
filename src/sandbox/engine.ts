// QuickJS, compiled to WebAssembly. It is loaded on demand.
import variant from '@jitl/quickjs-wasmfile-release-sync';
import binary from '@jitl/quickjs-wasmfile-release-sync/wasm?url&inline';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from 'quickjs-emscripten-core';
import bridge from './guest/bridge.js?raw';
import clock from './guest/clock.js?raw';
import meter from './guest/meter.js?raw';
import node from './guest/node.js?raw';
import { MOST_MEGABYTES, STACK_BYTES } from './limits';

const PAGES_A_MEGABYTE = 16;
const FIRST_MEGABYTES = 16;

/** A function of the host's entry point. It sets up the globals, and gives back the guest's entry points. */
export const PRELUDE = `(host) => {${[bridge, clock, node, meter].join('\n')}\nreturn entries; }`;

/** The engine's own count of bytes does not work in WebAssembly, so the heap itself is bounded. */
class Heap extends WebAssembly.Memory {
  full = false;

  override grow(pages: number): number {
    this.full = true;
    const before = super.grow(pages);
    this.full = false;
    return before;
  }
}

export interface Engine {
  context: QuickJSContext;
  heap: { readonly full: boolean };
}

const EXPORTS =
  'readFileSync, writeFileSync, appendFileSync, existsSync, readdirSync, unlinkSync, mkdirSync, statSync, readFile, writeFile, promises, join, resolve, basename';

let compiled: Promise<WebAssembly.Module> | undefined;

/** Each has a heap of its own, so no script can affect another, and one that is broken is simply dropped. */
export async function newEngine(): Promise<Engine> {
  compiled ??= WebAssembly.compile(
    Uint8Array.from(atob(binary.slice(binary.indexOf(',') + 1)), (byte) => byte.charCodeAt(0)),
  );
  const heap = new Heap({
    initial: FIRST_MEGABYTES * PAGES_A_MEGABYTE,
    maximum: MOST_MEGABYTES * PAGES_A_MEGABYTE,
  });
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmModule: await compiled, wasmMemory: heap }),
  );
  const runtime = quickJs.newRuntime();
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setModuleLoader(
    (name) =>
      `const all = require(${JSON.stringify(name)}); export default all; export const { ${EXPORTS} } = all;`,
  );
  return { context: runtime.newContext(), heap };
}
