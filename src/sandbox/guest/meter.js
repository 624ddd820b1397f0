// The engine counts a built-in as one operation however much it does, so those that work in bulk are charged by size.
const { apply } = Reflect;
const { min: least } = Math;
const ITEMS_AN_OPERATION = 8;
let owed = 0;

function charge(items) {
  if (items > 0) owed += items;
  if (owed < 100_000) return;
  const operations = least(owed / ITEMS_AN_OPERATION, 1e15);
  owed = 0;
  call('charge', operations);
}

function meter(owner, names, before, after) {
  for (const name of names.split(' ')) {
    const native = owner[name];
    if (!native) continue;
    owner[name] = function (...values) {
      if (before) charge(before(this, values));
      const result = apply(native, this, values);
      if (after) charge(after(this, result));
      return result;
    };
  }
}

const ownSize = (self) => self?.length;
const resultSize = (_, result) => result?.length;
const inputSize = (_, values) => values[0]?.length;

meter(
  String.prototype,
  'includes lastIndexOf split replace replaceAll toLowerCase toUpperCase normalize',
  ownSize,
);
meter(String.prototype, 'repeat padStart padEnd slice substring', undefined, resultSize);
meter(String.prototype, 'indexOf', undefined, (self, found) => (found < 0 ? self.length : 0));
for (const lists of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)]) {
  meter(lists, 'indexOf lastIndexOf includes join fill reverse copyWithin concat flat toReversed', ownSize);
  meter(lists, 'sort toSorted', (self) => self?.length * ITEMS_AN_OPERATION);
  meter(lists, 'slice', undefined, resultSize);
}
meter(Array.prototype, 'unshift splice', ownSize);
meter(Math, 'max min', (_, values) => values.length * ITEMS_AN_OPERATION);
meter(Array, 'from', inputSize);
meter(Object, 'keys values entries', undefined, resultSize);
meter(JSON, 'parse', inputSize);
meter(JSON, 'stringify', undefined, resultSize);
