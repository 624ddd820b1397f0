/** What a scripted model can tell from its request. */
export function readRequest({ messages }) {
  const opening = messages.find(({ role }) => role === 'user').content;
  const portfolio = JSON.parse(/^# Portfolio\n(.*)/m.exec(opening)[1]);
  return {
    system: messages[0].content,
    opening,
    symbols: [...opening.matchAll(/^(\S+) \(\w+\): /gm)].map(([, symbol]) => symbol),
    held: portfolio.positions.map(({ symbol }) => symbol),
    turn: messages.filter(({ role }) => role === 'assistant').length,
  };
}

export const openTenth = (symbol) => ({
  operation: 'open',
  symbol,
  direction: 'long',
  size_mode: 'portion',
  target_portion_of_balance: 0.1,
});
