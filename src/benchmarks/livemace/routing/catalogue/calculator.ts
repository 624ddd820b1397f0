import { z } from '../../../../schema';
import { type Entry, entry, need } from './entry';

const FUNCTIONS = new Map([
  ['sqrt', Math.sqrt],
  ['abs', Math.abs],
  ['ln', Math.log],
  ['exp', Math.exp],
]);

/** Cut at once, since a later subtraction would bring the last places, on which browsers differ, to the front. */
const agreed = (value: number): number => Number(value.toPrecision(12));

function evaluate(expression: string): number {
  const tokens = expression.replaceAll('**', '^').match(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]+|\S/g) ?? [];
  let place = 0;
  const take = (token: string): boolean => tokens[place] === token && ++place > 0;

  function atom(): number {
    if (take('(')) {
      const value = terms();
      need(take(')'), 'A bracket is not closed.');
      return value;
    }
    const token = tokens[place++];
    need(token, 'The expression ends too soon.');
    const work = FUNCTIONS.get(token);
    if (work) return agreed(work(atom()));
    need(!Number.isNaN(Number(token)), `"${token}" is no number or known function.`);
    return Number(token);
  }

  function power(): number {
    if (take('-')) return -power();
    const base = atom();
    return take('^') ? agreed(base ** power()) : base;
  }

  function factors(): number {
    for (let value = power(); ; ) {
      if (take('*')) value *= power();
      else if (take('/')) value /= power();
      else return value;
    }
  }

  function terms(): number {
    for (let value = factors(); ; ) {
      if (take('+')) value += factors();
      else if (take('-')) value -= factors();
      else return value;
    }
  }

  const value = terms();
  need(place === tokens.length, `"${tokens[place]}" is out of place.`);
  return value;
}

export const calculator = (): Entry =>
  entry(
    'calculate',
    3,
    'Works out an expression of numbers, brackets, + - * / ^, sqrt, abs, ln and exp.',
    { expression: z.string().min(1).max(500) },
    ({ expression }) => evaluate(expression),
  );
