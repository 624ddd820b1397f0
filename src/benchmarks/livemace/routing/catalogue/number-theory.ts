// Results beyond 2^53 are exact, and are written as text.
import { z } from '../../../../schema';
import { type Entry, entry, need, range, sum, whole } from './entry';

/** Trial division of this takes some thirty thousand steps. */
const n = whole(1, 1e9);
const large = whole(1, 1e15);
const list = z.array(large).min(2).max(50);

function factorsOf(value: number): number[] {
  const factors: number[] = [];
  let rest = value;
  for (let prime = 2; prime * prime <= rest; prime++)
    for (; rest % prime === 0; rest /= prime) factors.push(prime);
  return rest > 1 ? [...factors, rest] : factors;
}

const isPrime = (value: number): boolean => factorsOf(value).length === 1;
const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));
const factorial = (count: number): bigint =>
  range(count).reduce((product, place) => product * BigInt(place + 1), 1n);
const choose = (from: number, count: number): bigint =>
  count > from ? 0n : factorial(from) / factorial(count) / factorial(from - count);

function divisorsOf(value: number): number[] {
  const found = new Set([1]);
  for (const prime of factorsOf(value)) for (const one of [...found]) found.add(one * prime);
  return [...found].sort((a, b) => a - b);
}

/** The whole parts that Euclid's algorithm takes out. */
const quotients = (a: bigint, b: bigint): bigint[] => (b === 0n ? [] : [a / b, ...quotients(b, a % b)]);

export const numberTheory = (): Entry[] => [
  entry(
    'prime_factors',
    0,
    'The prime factors of a whole number. A prime has only itself.',
    { n: whole(2, 1e9) },
    ({ n }) => factorsOf(n),
  ),
  entry('next_prime', 0, 'The least prime above a number.', { n }, ({ n }) => {
    let candidate = n + 1;
    while (!isPrime(candidate)) candidate++;
    return candidate;
  }),
  entry('count_primes', 0, 'How many primes there are up to a number.', { n: whole(1, 1e6) }, ({ n }) => {
    const sieve = new Uint8Array(n + 1).fill(1, 2);
    for (let prime = 2; prime * prime <= n; prime++)
      if (sieve[prime])
        for (let multiple = prime * prime; multiple <= n; multiple += prime) sieve[multiple] = 0;
    return sieve.reduce((count, flag) => count + flag, 0);
  }),
  entry('list_divisors', 0, 'The divisors of a whole number, and whether it is perfect.', { n }, ({ n }) => ({
    divisors: divisorsOf(n),
    perfect: sum(divisorsOf(n)) === 2 * n,
  })),
  entry(
    'greatest_common_divisor',
    0,
    'The greatest common divisor of whole numbers.',
    { values: list },
    ({ values }) => values.map(BigInt).reduce(gcd),
  ),
  entry(
    'least_common_multiple',
    0,
    'The least common multiple of whole numbers.',
    { values: list },
    ({ values }) => values.map(BigInt).reduce((a, b) => (a * b) / gcd(a, b)),
  ),
  entry('euler_totient', 0, 'How many numbers up to n share no factor with it.', { n }, ({ n }) =>
    [...new Set(factorsOf(n))].reduce((count, prime) => (count / prime) * (prime - 1), n),
  ),
  entry(
    'modular_power',
    0,
    'A power of a whole number, modulo another.',
    { base: large, exponent: whole(0, 1e15), modulus: large },
    ({ base, exponent, modulus }) =>
      [...exponent.toString(2)].reduce(
        (power, bit) => (power * power * BigInt(bit === '1' ? base : 1)) % BigInt(modulus),
        1n,
      ),
  ),
  entry(
    'modular_inverse',
    0,
    'The number that gives 1 when multiplied by a value, modulo another.',
    { value: large, modulus: whole(2, 1e15) },
    (input) => {
      const [value, modulus] = [BigInt(input.value), BigInt(input.modulus)];
      need(gcd(value, modulus) === 1n, 'They share a factor, so there is no inverse.');
      const [inverse] = quotients(value, modulus).reduce(
        ([before, now], quotient) => [now, before - quotient * now],
        [1n, 0n],
      );
      return ((inverse % modulus) + modulus) % modulus;
    },
  ),
  entry('factorial', 0, 'The product of the whole numbers from 1 to n.', { n: whole(0, 500) }, ({ n }) =>
    factorial(n),
  ),
  entry(
    'count_combinations',
    0,
    'In how many ways k of n things can be chosen.',
    { n: whole(0, 1000), k: whole(0, 1000) },
    ({ n, k }) => choose(n, k),
  ),
  entry(
    'count_derangements',
    0,
    'In how many orders of n things none keeps its place.',
    { n: whole(0, 500) },
    ({ n }) => range(n).reduce((count, place) => BigInt(place + 1) * count + (place % 2 ? 1n : -1n), 1n),
  ),
  entry(
    'count_partitions',
    0,
    'In how many ways a whole number is a sum of positive ones, in any order.',
    { n: whole(0, 500) },
    ({ n }) => {
      const ways = range(n + 1).map((total): bigint => (total === 0 ? 1n : 0n));
      for (let part = 1; part <= n; part++)
        for (let total = part; total <= n; total++) ways[total] += ways[total - part];
      return ways[n];
    },
  ),
  entry(
    'catalan_number',
    0,
    'The nth Catalan number.',
    { n: whole(0, 500) },
    ({ n }) => choose(2 * n, n) / BigInt(n + 1),
  ),
  entry(
    'fibonacci_number',
    0,
    'The nth Fibonacci number.',
    { n: whole(0, 2000) },
    ({ n }) => range(n).reduce(([a, b]) => [b, a + b], [0n, 1n])[0],
  ),
  entry(
    'collatz_steps',
    0,
    'The steps that halving, or tripling and adding one, takes to reach 1.',
    { n },
    ({ n }) => {
      let steps = 0;
      for (let value = BigInt(n); value > 1n; steps++) value = value % 2n ? 3n * value + 1n : value / 2n;
      return steps;
    },
  ),
  entry('digit_sum', 0, "The sum of a number's digits, and its digital root.", { n: large }, ({ n }) => ({
    sum: sum([...String(n)].map(Number)),
    root: 1 + ((n - 1) % 9),
  })),
  entry(
    'simplify_fraction',
    0,
    'A fraction in its lowest terms.',
    { numerator: large, denominator: large },
    (input) => {
      const [top, bottom] = [BigInt(input.numerator), BigInt(input.denominator)];
      return `${top / gcd(top, bottom)}/${bottom / gcd(top, bottom)}`;
    },
  ),
  entry(
    'continued_fraction',
    0,
    'The terms of a fraction as a continued fraction.',
    { numerator: large, denominator: large },
    (input) => quotients(BigInt(input.numerator), BigInt(input.denominator)),
  ),
  entry(
    'goldbach_pair',
    0,
    'Two primes that add up to an even number, the first as small as can be.',
    { n: whole(4, 1e9) },
    ({ n }) => {
      need(n % 2 === 0, 'The number must be even.');
      let prime = 2;
      while (!isPrime(prime) || !isPrime(n - prime)) prime++;
      return [prime, n - prime];
    },
  ),
];
