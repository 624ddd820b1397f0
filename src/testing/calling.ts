// Browser tests import this too, so it imports nothing of the product.

/** A reply that calls tools, each given as [name, input]. */
export const calling = (...calls) => ({
  toolCalls: calls.map(([name, input], place) => ({
    id: `call-${place}`,
    name,
    input: typeof input === 'string' ? input : JSON.stringify(input),
  })),
});
