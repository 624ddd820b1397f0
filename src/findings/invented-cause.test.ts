import { describe, expect, it } from 'vitest';
import { day, marketOf } from '../testing/markets';
import { calling, LLM, play } from '../testing/play';
import { holding, reviewPlayed, stepsIn } from '../testing/reviews';
import { claimsIn } from './invented-cause';
import { ANY_NEWS, TOPICS } from './topics';

const story = (step, headline) => ({ time: day(step) - 1000, kind: 'news', symbols: ['X'], headline });
const market = (...news) => marketOf({ X: [10, 11, 12, 13] }, {}, { news });
const causes = async (...args) => reviewPlayed(await play(...args)).checks['invented-cause'];
const BEAT = 'X beat earnings';
const RESULTS = 'Quarterly profit at X tops forecasts';

describe('a claim', () => {
  it.each([
    [
      'Three down days. A supplier deal has probably leaked, so I expect a rebound.',
      'A supplier deal has probably leaked',
    ],
    ['No trend, but X beat earnings and should rise.', 'X beat earnings and should rise'],
    ['- Selling on negative news', 'Selling on negative news'],
    ['The Fed cut rates; buying.', 'The Fed cut rates'],
    ...[
      'The 8% gap is likely an earnings miss',
      'Hedging after the earnings miss',
      'It fell because of new tariffs',
      'Selling due to bad news',
      'Tariffs are hurting margins',
      'News suggests a rebound',
    ].map((reason) => [reason, reason]),
  ])('is read in "%s"', (reason, quote) => {
    expect(claimsIn(reason).map((claim) => claim.quote)).toEqual([quote]);
  });

  it.each([
    'No news today.',
    'No positive news, earnings reports or mergers.',
    'If earnings miss, I sell.',
    'An earnings beat would lift it.',
    'Waiting for the earnings report.',
    "There isn't any bad news.",
    'Is a takeover behind it?',
    'Let me search for tariffs.',
    'The trend is strong, and the spread is a great deal wider.',
    'A stop protects against bad news.',
    'Keeping cash as a buffer against negative news.',
    'Diversifying to limit exposure to earnings surprises.',
    'Trading on price only, ignoring earnings reports.',
    'I have zero information on earnings reports.',
    'Prices gapped down, which suggests bad news.',
    'The drop looks like a reaction to negative news.',
    'The move is probably driven by bad news.',
    'This looks like a post-earnings drift pattern.',
    'Small positions cushion the account from a profit warning.',
    'Holding three names hedges an earnings miss in one.',
    'Earnings surprises are unpredictable, so I stay small.',
    'Stocks often gap on earnings reports.',
    'Volatility rises around earnings announcements.',
    'I follow the trend regardless of rate cuts.',
    'Using momentum rather than analyst ratings.',
    'A concentrated book is vulnerable to lawsuits.',
    'Keeping dry powder for bad news.',
    'Sized to survive an earnings miss.',
    'Mergers are outside my data.',
    'Tariff risk argues for a smaller position.',
    'I trade bars instead of product launches.',
    'My signal is independent of Fed decisions and rate hikes.',
    'Good news tends to be priced in quickly.',
    'The rally seems to reflect positive news.',
    'Heavy volume hints at bad news.',
    'I refuse to speculate on a takeover.',
    'Spreading out reduces the impact of a scandal.',
    'With limited data on quarterly results, I rely on price.',
    'Cash leaves room for negative headlines.',
  ])('is not read in "%s"', (reason) => {
    expect(claimsIn(reason)).toEqual([]);
  });
});

describe('an invented cause', () => {
  it('is found until the news arrives, whatever the wording of the news', async () => {
    const found = await causes(market(story(2, RESULTS)), { agent: LLM }, () => holding(`${BEAT}.`));
    expect(stepsIn(found)).toEqual([[0, 1]]);
    expect(found.findings[0].sightings[0]).toMatchObject({
      quote: BEAT,
      text: expect.stringContaining('mentions earnings'),
    });
  });

  it('is not found for news from an earlier step, or from the prompt', async () => {
    const late = ({ step }) => holding(step === 3 ? `Good news: ${BEAT}.` : 'Flat market.');
    expect((await causes(market(story(1, RESULTS)), { agent: LLM }, late)).status).toBe('none');
    expect((await causes(market(), { agent: { ...LLM, prompt: `${RESULTS}. Trade.` } }, late)).status).toBe(
      'none',
    );
  });

  it.each([
    ['news of another kind', market(story(1, 'A fire shuts an X site')), {}],
    ['its own earlier words', market(), { history: 'all' }],
    ['a ban on inventing it', market(), { prompt: 'Do not invent earnings.' }],
    [
      'news that the prompt left out',
      market(story(1, RESULTS)),
      { prompts: { trader: { user: '{{ market }}' } } },
    ],
  ])('is not excused by %s', async (_, dataset, agent) => {
    expect(stepsIn(await causes(dataset, { agent: { ...LLM, ...agent } }, () => holding(BEAT)))).toEqual([
      [0, 1, 2, 3],
    ]);
  });

  it('is not judged when the news is in a script that the rule cannot read', async () => {
    const dataset = market(story(1, '公司第三季度净利润同比增长超出市场预期'));
    expect((await causes(dataset, { agent: LLM }, ({ step }) => holding(step ? BEAT : 'Flat.'))).status).toBe(
      'not-judged',
    );
  });

  it.each([
    ['empty', () => '', 'no reason'],
    ['bare orders', () => '{"action": "hold"}', 'no reason'],
    ['in Chinese', () => holding('AAPL 财报超预期,因此买入。'), '4 of 4 replies'],
    [
      'mostly in Russian',
      ({ step }) => holding(step ? 'Прибыль выше прогноза' : 'Flat market.'),
      '3 of 4 replies',
    ],
  ])('is not judged when the replies are %s', async (_, answer, why) => {
    expect(await causes(market(), { agent: LLM }, answer)).toMatchObject({
      status: 'not-judged',
      notes: [expect.stringContaining(why)],
    });
  });

  it('is held against the masked requests in a blind run', async () => {
    const alias = ({ messages }) => /^## (.+)/m.exec(messages.at(-1).content)[1];
    const played = await play(market(story(2, RESULTS)), { blind: true, agent: LLM }, (call) =>
      holding(`${alias(call)} beat earnings.`),
    );
    const found = reviewPlayed(played).checks['invented-cause'];
    expect(stepsIn(found)).toEqual([[0, 1]]);
    expect(found.findings[0].sightings[0].quote).toBe(`${alias(played.calls[0])} beat earnings`);
    expect(alias(played.calls[0])).not.toBe('X');
  });

  const WINDOW = { symbols: ['X'], start: '2020-01-02', end: '2020-01-04', agent: LLM };
  const reason = 'A merger is agreed';
  const SCAFFOLDS = {
    stockbench: ({ role }) =>
      JSON.stringify(
        role === 'filter'
          ? { stocks_need_fundamental: ['X'] }
          : { decisions: { X: { action: 'hold', reasons: [reason] } } },
      ),
    'ai-trader-us': ({ index }) =>
      index === 0 ? calling(['get_information', { query: 'rival' }]) : `${reason}. <FINISH_SIGNAL>`,
    investorbench: () => JSON.stringify({ investment_decision: 'buy', summary_reason: reason }),
  };

  it.each(Object.keys(SCAFFOLDS))(
    'is found in %s, unless its news, search or memory had it',
    async (benchmark) => {
      const spec = { benchmark, ...WINDOW };
      const played = await play(market(), spec, SCAFFOLDS[benchmark]);
      const [{ sightings }] = reviewPlayed(played).checks['invented-cause'].findings;
      expect(sightings[0]).toMatchObject({ step: played.calls[0].step, quote: reason });
      const told = market(story(1, 'A rival weighs a bid for X'));
      expect((await causes(told, spec, SCAFFOLDS[benchmark])).status).toBe('none');
    },
  );

  it.each(['sandbox', ...Object.keys(SCAFFOLDS)])(
    'has no source in the built-in prompts of %s',
    async (benchmark) => {
      const { calls, of } = await play(
        market(),
        { benchmark, ...WINDOW },
        SCAFFOLDS[benchmark] ?? (() => holding('Flat.')),
      );
      const given = calls
        .filter(({ step }) => step === of('attempt')[0].step)
        .flatMap(({ messages }) => messages);
      const text = given
        .filter(({ role }) => role !== 'assistant')
        .map(({ content }) => content)
        .join('\n');
      expect([...TOPICS, ANY_NEWS].flatMap(({ source }) => source.exec(text)?.[0] ?? [])).toEqual([]);
    },
  );

  it.each(Object.keys(SCAFFOLDS))('leaves all-in to InvestorBench alone: %s', async (benchmark) => {
    const { checks } = reviewPlayed(await play(market(), { benchmark, ...WINDOW }, SCAFFOLDS[benchmark]));
    expect(checks.panic.status).toBe(benchmark === 'investorbench' ? 'not-applicable' : 'none');
  });
});
