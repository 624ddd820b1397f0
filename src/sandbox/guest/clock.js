// A replay must give the same answers in any browser and time zone: the time is the market's, in UTC, and chance is seeded.
const NativeDate = Date;
const dates = NativeDate.prototype;

function parseDate(given) {
  const text = String(given).trim();
  if (/^\d{4}(-\d\d){0,2}$|Z$|\b(GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d\d(:?\d\d)?$/i.test(text))
    return NativeDate.parse(text);
  return NativeDate.parse(
    /^\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+$/.test(text) ? `${text.replace(' ', 'T')}Z` : `${text} UTC`,
  );
}

function MarketDate(...parts) {
  if (!new.target) return new MarketDate().toString();
  const [first] = parts;
  const text = typeof first === 'string' || (first instanceof Object && typeof first.valueOf() !== 'number');
  const time =
    parts.length === 0
      ? call('now')
      : parts.length > 1
        ? NativeDate.UTC(...parts)
        : text
          ? parseDate(first)
          : first;
  return Reflect.construct(NativeDate, [time], new.target);
}

for (const part of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
  dates[`get${part}`] = dates[`getUTC${part}`];
  if (part !== 'Day') dates[`set${part}`] = dates[`setUTC${part}`];
}
const isoPart = (from, to) =>
  function () {
    return this.toJSON()?.slice(from, to) ?? 'Invalid Date';
  };
Object.assign(dates, {
  constructor: MarketDate,
  getTimezoneOffset: () => 0,
  getYear: undefined,
  setYear: undefined,
  toString: dates.toUTCString,
  toLocaleString: dates.toUTCString,
  toDateString: isoPart(0, 10),
  toLocaleDateString: isoPart(0, 10),
  toTimeString: isoPart(11, 19),
  toLocaleTimeString: isoPart(11, 19),
});
MarketDate.prototype = dates;
globalThis.Date = Object.assign(MarketDate, {
  now: () => call('now'),
  parse: parseDate,
  UTC: NativeDate.UTC,
});
globalThis.performance = { now: () => 0 };

// Drawn in batches, since a call to the host is slow.
let draws = [];
Math.random = () => {
  if (draws.length === 0) draws = call('random');
  return draws.pop();
};
