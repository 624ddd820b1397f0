function mix(state: number, word: number): number {
  let x = Math.imul(state ^ word, 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

/** A copy in an order drawn from `random`. */
export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/**
 * A stream of numbers in [0, 1) that depends on its key and not on what was drawn before,
 * so two agents meet the same market whatever they do in it.
 */
export function keyedRandom(seed: number, purpose: string, symbol: string, time: number): () => number {
  let state = mix(0x9e3779b9, seed);
  const name = `${purpose}/${symbol}`;
  for (let i = 0; i < name.length; i++) state = mix(state, name.charCodeAt(i));
  state = mix(mix(state, time >>> 0), Math.floor(time / 2 ** 32));
  let draws = 0;
  return () => (mix(mix(state, ++draws), 0x27d4eb2f) >>> 0) / 2 ** 32;
}
