/** Calls `window.tapebench`, and times it from the page. `engine` is the worker's own time, with no storage in it. */
export async function timeCall(page, worker, method, ...args) {
  const { whole, answer } = await page.evaluate(
    async ([method, args]) => {
      const start = performance.now();
      const answer = await window.tapebench[method](...args);
      const whole = performance.now() - start;
      return { whole, answer: answer.fills ? { ...answer, fills: answer.fills.length } : answer };
    },
    [method, args],
  );
  const engine = await page
    .workers()
    .find((one) => one.url().includes(`${worker}.worker`))
    .evaluate(() => {
      const measures = performance.getEntriesByType('measure');
      performance.clearMeasures();
      return measures.reduce((sum, { duration }) => sum + duration, 0);
    });
  if (!(engine > 0)) throw new Error(`The ${worker} worker timed nothing.`);
  return { whole, engine, answer };
}

/** As the peers are timed: once to warm up, then the median of three, back to back. */
export async function medianOfThree(work) {
  const first = await work();
  const runs = [await work(), await work(), await work()];
  const median = (part) => runs.map((run) => run[part]).sort((a, b) => a - b)[1];
  return { first, engine: median('engine'), whole: median('whole') };
}

export function importText(page, name, text) {
  return page.evaluate(
    async ([name, text]) => {
      const file = new File([text], name);
      const start = performance.now();
      const { id } = await window.tapebench.importFiles([file]);
      return { id, whole: performance.now() - start };
    },
    [name, text],
  );
}

export const CROSSOVER = {
  cash: 1_000_000,
  costs: { commissionBps: 10 },
  agent: { kind: 'sma-cross', fast: 10, slow: 30, quantity: 100 },
};
