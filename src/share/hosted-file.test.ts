import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { fetchRunFile, readFileAddress } from './hosted-file';

async function host(answer) {
  const server = createServer((_, response) => answer(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return new URL(`http://127.0.0.1:${server.address().port}/run.json`);
}

it.each([
  ['run.json', 'must start with https://'],
  ['data:text/plain,hello', 'must start with https://'],
  ['http://desk-1:secret@127.0.0.1/run.json', 'no user name or password'],
])('%s is no address for a link', (address, message) => {
  expect(() => readFileAddress(address)).toThrow(message);
});

it.each([
  ['is missing', (response) => response.writeHead(404).end(), 'no file at this address (404)'],
  ['is private', (response) => response.writeHead(403).end(), '(403). It must be public'],
  ['is a page', (response) => response.end('\n<!doctype html>tapebench-run'), 'a web page, not a run file'],
  ['passes the bound', (response) => response.end('x'.repeat(101)), 'is larger than'],
  ['never comes', (response) => response.destroy(), 'could not be reached'],
])('a hosted file that %s gets its own message', async (_, answer, message) => {
  await expect(fetchRunFile(await host(answer), undefined, 100)).rejects.toThrow(message);
});
