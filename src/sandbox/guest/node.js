// As much of Node as a script that works on a few files expects.
function shown(value) {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  const plain = (_, part) => {
    if (part instanceof Map || part instanceof Set || ArrayBuffer.isView(part)) return [...part];
    return typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part))
      ? String(part)
      : part;
  };
  try {
    return stringify(value, plain);
  } catch {
    return String(value);
  }
}

function log(...values) {
  const [first] = values;
  const fill = (mark) => (values.length > 1 ? shown(values.splice(1, 1)[0]) : mark);
  if (typeof first === 'string' && values.length > 1) values[0] = first.replace(/%[sdifoj]/g, fill);
  call('print', `${values.map(shown).join(' ')}\n`);
}

const fs = {
  readFileSync: (name) => call('read', String(name)),
  writeFileSync: (name, text) => call('write', String(name), String(text)),
  appendFileSync: (name, text) =>
    fs.writeFileSync(name, (fs.existsSync(name) ? fs.readFileSync(name) : '') + text),
  existsSync: (name) => call('exists', String(name)),
  readdirSync: (name = '') => call('list', String(name)),
  unlinkSync: (name) => call('remove', String(name)),
  mkdirSync() {},
  statSync(name) {
    const folder = fs.readdirSync(name).length > 0;
    return {
      size: folder ? 0 : fs.readFileSync(name).length,
      isFile: () => !folder,
      isDirectory: () => folder,
    };
  },
  promises: {},
};
for (const name of ['readFile', 'writeFile', 'appendFile', 'readdir', 'unlink', 'mkdir', 'stat']) {
  fs.promises[name] = async (...values) => fs[`${name}Sync`](...values);
  // The callback runs at once, so that what it throws is the script's own error.
  fs[name] = (...values) => {
    const done = values.pop();
    let result;
    try {
      result = fs[`${name}Sync`](...values);
    } catch (error) {
      return done(error);
    }
    done(null, result);
  };
}

const join = (...parts) => parts.join('/').replace(/\/(\.?\/)+/g, '/');
const path = { join, resolve: join, basename: (name) => name.split('/').pop() };
const modules = { __proto__: null, fs, 'fs/promises': fs.promises, path };

function require(name) {
  const known = modules[name.replace(/^node:/, '')];
  if (known) return known;
  const file = [name, `${name}.js`].find(fs.existsSync);
  if (!file)
    throw new Error(
      `Cannot find module '${name}'. There are only fs, path and your own files, and no network.`,
    );
  if (file.endsWith('.json')) return parse(fs.readFileSync(file));
  const module = { exports: {} };
  new Function('module', 'exports', fs.readFileSync(file))(module, module.exports);
  modules[name] = module.exports;
  return module.exports;
}
require.main = { exports: {} };

const stream = { write: (text) => call('print', String(text)) };
Object.assign(globalThis, {
  require,
  fs,
  module: require.main,
  __dirname: '/workspace',
  console: { log, info: log, warn: log, error: log, debug: log, table: log, dir: log },
  process: {
    argv: ['node', 'script.js'],
    env: {},
    stdout: stream,
    stderr: stream,
    cwd: () => '/workspace',
    exit: (code = 0) => call('exit', Number(code)),
  },
  // The market's clock stands still while a script runs, so there is nothing to wait for.
  setTimeout(work, _, ...values) {
    Promise.resolve()
      .then(() => work(...values))
      .catch(fail);
  },
  fetch() {
    throw new Error('The sandbox has no network.');
  },
});
