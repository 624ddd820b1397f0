// The files of this folder run inside the sandbox, joined into one function. Only JSON crosses to the host.
const { parse, stringify } = JSON;
const waiting = new Map();
let requests = 0;

function opened(json) {
  // Past a limit the host says nothing, and its next interrupt, which cannot be caught, ends this loop.
  while (json === undefined);
  const { value, error } = parse(json);
  if (error !== undefined) throw new Error(error);
  return value;
}

const call = (name, ...values) => opened(host(name, stringify(values)));

async function request(name, ...values) {
  // Made here, so that its stack names the line that asked.
  const failure = new Error();
  const id = ++requests;
  call('request', id, name, values);
  const { value, error } = parse(await new Promise((resolve) => waiting.set(id, resolve)));
  if (error === undefined) return value;
  failure.message = error;
  throw failure;
}

function fail(thrown) {
  const text = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : `Thrown: ${stringify(thrown)}`;
  host('fail', stringify([text, String(thrown?.stack ?? '')]));
}

// biome-ignore lint/correctness/noUnusedVariables: the joined function returns it
const entries = {
  fail,
  /** A script's last expression is awaited too, or an error in a closing `main()` would pass unseen. */
  settle(running) {
    Promise.resolve(running)
      .then((completion) => completion?.value)
      .then((value) => call('finish', typeof value === 'string' ? value : undefined))
      .catch(fail);
  },
  answer(id, json) {
    waiting.get(Number(id))(json);
    waiting.delete(Number(id));
  },
};

globalThis.__host = { call, request };
