import { afterEach, describe, expect, it, vi } from 'vitest';
import { Files } from '../benchmarks/livemace/files';
import { marketOf } from '../testing/markets';
import { calling, LLM, play } from '../testing/play';
import { Sandbox } from './sandbox';
import { runScript, runShell } from './shell';

const around = { time: Date.UTC(2020, 0, 2, 3), random: () => 0.25 };
const run = (source, files = new Files()) => runScript(source, files, around);

afterEach(() => vi.unstubAllEnvs());

describe('a runaway ends with its cause', () => {
  it.each([
    ['\nfor (;;) try { for (;;); } catch {}', /^Time limit.*\(line \d\)$/],
    ['for (;;) new Promise(() => { for (;;); });', /^Time limit/],
    ['\nfunction f() { f(); }\nf();', /^Stack overflow.*\(line 2\)$/],
    ['eval("(".repeat(1e5))', /^Stack overflow/],
    ['const all = []; for (;;) try { all.push(new Float64Array(1e6)); } catch {}', /^Memory limit/],
    ['/(a+)+$/.test("a".repeat(60) + "b")', /^Time limit/],
    ['const again = () => { Promise.resolve().then(again); }; again();', /^Time limit/],
    ['[].indexOf.call({ length: 2 ** 50 }, 1)', /^Time limit/],
    ['const all = Array(50_000).fill(1); for (;;) Math.max(...all);', /^Time limit/],
    ['for (;;) console.log("x".repeat(999));', /^Output limit/],
    ['await new Promise(() => {});', /nothing will settle/],
    ['async function main() {\n  await 0;\n  null.x;\n}\nmain();', /^TypeError.*\(line 3\)$/],
    ['\n\nlet = = 1', /^SyntaxError.*\(line 3\)$/],
  ])('%s', async (source, cause) => {
    const { exitCode, error, output } = await run(source);
    expect([exitCode, error]).toEqual([1, expect.stringMatching(cause)]);
    expect(output.length).toBeLessThan(8100);
  });
});

it('has no way out', async () => {
  const { output } = await run(`const top = Function('return this')();
    console.log(['XMLHttpRequest', 'WebSocket', 'indexedDB', 'localStorage', 'postMessage', 'WebAssembly', 'std', 'os'].filter((name) => name in top), process.env);
    for (const reach of [() => fetch('x'), () => require('http'), () => import('child_process'), () => fs.readFileSync('package.json')])
      try { await reach(); console.log('reached'); } catch {}`);
  expect(output).toBe('[] {}\n');
});

it("keeps the market's time in UTC, whatever the machine's zone", async () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const { output } =
    await run(`console.log(new Date().getHours(), Date(), Math.random(), new Date(2020, 0, 2),
    new Date('2020-01-02 09:30'), new Date('Jan 2, 2020'), new Date('2020-01-02T09:30+01:00'), new Date(new Date(5)))`);
  expect(output).toBe(
    '3 Thu, 02 Jan 2020 03:00:00 GMT 0.25 "2020-01-02T00:00:00.000Z" "2020-01-02T09:30:00.000Z" "2020-01-02T00:00:00.000Z" "2020-01-02T08:30:00.000Z" "1970-01-01T00:00:00.005Z"\n',
  );
});

it.each([
  "const fs = require('fs'); console.log(JSON.parse(fs.readFileSync('/workspace/k/a.json', 'utf8'))[1]);",
  "import { readFileSync } from 'node:fs';\nconsole.log(JSON.parse(readFileSync('k/a.json'))[1]);",
  "console.log(JSON.parse(await require('fs/promises').readFile(require('path').join(__dirname, 'k', 'a.json')))[1]);",
  "if (require.main === module) console.log('%d', require('./k/a.json')[1]); process.exit(0); console.log(0);",
])('reads a file by %s', async (source) => {
  const files = new Files();
  files.write('k/a.json', '[6, 7]');
  expect(await run(source, files)).toEqual({ exitCode: 0, output: '7\n' });
});

it.each([
  ['ls; ls k', 0, 'k/a.txt\na.txt\n'],
  ['head -n 2 k/a.txt | tail -1', 0, 'two\n'],
  ['wc k/a.txt && grep -in "^T" k/a.txt', 0, '3 3 14\n2:two\n3:three\n'],
  ['grep four k/a.txt && echo yes || echo no', 0, 'no\n'],
  ["echo 'a > b' > b; echo c >> b; rm k/a.txt; cat b; ls", 0, 'a > b\nc\nb\n'],
  ["cat > s.js <<'EOF'\nconsole.log(6 * 7);\nEOF\nnode s.js", 0, '42\n'],
  ['node -e "process.exit(3)"', 3, '', 'code 3'],
  ['python3 a.py', 127, '', 'run_javascript'],
  ['cat missing', 1, '', 'no file "missing"'],
  ['grep -A2 one k/a.txt', 1, '', 'no option -A2'],
  ['echo "open', 2, '', 'not closed'],
])('the shell runs %s', async (line, exitCode, output, error) => {
  const files = new Files();
  files.write('k/a.txt', 'one\ntwo\nthree\n');
  expect(await runShell(line, files, around)).toEqual({
    exitCode,
    output,
    ...(error && { error: expect.stringContaining(error) }),
  });
});

it("is two of LiveMACE's ten tools; a round outlives an endless script, and chance replays", async () => {
  const script = (script_content) => ['run_javascript', { script_content }];
  const playWith = (...calls) =>
    play(marketOf({ X: [1, 2] }), { benchmark: 'livemace-base', agent: LLM }, ({ step, index }) =>
      step + index === 0 ? calling(...calls) : '<TRADE_DONE>',
    );
  const chance = [
    script('console.log(Math.random())'),
    ['execute_shell_command', { command: 'node -e "console.log(Math.random())"' }],
  ];
  const { of, calls } = await playWith(...chance, script('while (true) {}'));
  expect(calls[0].tools).toHaveLength(10);
  const [first, second, endless] = of('tool');
  expect(endless.outcome).toBe('refused');
  expect(JSON.parse(endless.output)).toMatchObject({
    exit_code: 1,
    error: expect.stringContaining('Time limit'),
  });
  expect(of('decision').map(({ outcome }) => outcome)).toEqual(['held', 'held']);
  expect(first.output).not.toBe(second.output);
  expect((await playWith(...chance)).of('tool')).toEqual([first, second]);
});

it('a script that is slow by the wall clock pauses its run, and gives no result', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 5000 * now++);
  const sandbox = await Sandbox.open(new Files(), 'script.js');
  const running = sandbox.run('try { for (;;); } catch {}', { time: 0, random: () => 0 });
  await expect(running.finally(() => clock.mockRestore())).rejects.toThrow('still busy after 20 seconds');
});
