import { type Agent, type Desk, type Facilities, recordDecision } from '../../agents/agent';
import { Consultation, schemaError, type Verdict } from '../../agents/llm/consultation';
import { readObject } from '../../agents/llm/read-answer';
import { problem } from '../../agents/order-format';
import type { Document } from '../../market/newswire';
import { DAY_MS } from '../../market/time';
import type { Reply } from '../../models/reply';
import type { Study } from '../../run/events';
import type { LlmSetup } from '../../run/spec';
import { z } from '../../schema';
import { cents, findTicker, listedTickers } from '../common';
import { readOptions } from '../options';
import { OPTIONS } from './benchmark';
import { judgeDecisions, noneListed, type Plan } from './decisions';
import { Journal } from './journal';
import { overviewOf } from './overview';

const NEWS_MS = 2 * DAY_MS;

type Choice = Pick<Study, 'symbols' | 'reasons'>;

const choiceSchema = z.object({
  stocks_need_fundamental: z.array(z.string(problem('a ticker')), problem('a list of tickers')),
  reasoning: z.record(z.string(), z.string().catch('')).catch({}),
});

function judgeChoice(reply: Reply, desk: Desk): Verdict<Choice> {
  const read = readObject(reply, 'stocks_need_fundamental', choiceSchema);
  if ('problem' in read) return schemaError(read.problem);
  const { stocks_need_fundamental: chosen, reasoning } = read.value;
  const known = (symbol: string): string[] =>
    [findTicker(desk, symbol) ?? []].flat().map((ticker) => ticker.symbol);
  if (chosen.length > 0 && chosen.flatMap(known).length === 0) return noneListed(desk, chosen);
  const reasons = Object.entries(reasoning).flatMap(([symbol, why]) =>
    known(symbol).map((listed) => [listed, why]),
  );
  return { value: { symbols: [...new Set(chosen.flatMap(known))], reasons: Object.fromEntries(reasons) } };
}

function execute(desk: Desk, { moves, remarks }: Plan, journal: Journal): void {
  const { broker, market } = desk;
  const { moneyScale } = broker.terms.venue;
  recordDecision(
    desk,
    moves.map(({ instruction }) => instruction),
  );
  for (const text of remarks) desk.record({ type: 'note', step: market.step, kind: 'remark', text });
  // In the universe's order, which a mask hides.
  for (const ticker of market.tickers.filter(({ trading }) => trading).sort((a, b) => a.index - b.index)) {
    const move = moves.find((candidate) => candidate.ticker === ticker);
    const before = broker.cash;
    if (move) broker.submit(move.instruction);
    const traded = move && broker.cash !== before;
    // An order that was turned down is neither a trade nor a hold.
    if (!traded && move?.instruction.action === 'trade') continue;
    journal.add(desk, ticker, {
      action: traded ? move.action : 'hold',
      cash_change: cents((broker.cash - before) / moneyScale),
      target_cash_amount: cents(traded ? move.target : broker.valueAt(ticker, ticker.price) / moneyScale),
      shares: broker.position(ticker).quantity,
      confidence: move?.confidence ?? 0.5,
    });
  }
}

/** StockBench's agent: it looks over the portfolio, chooses stocks to study, and sets a target for each. */
export function portfolioManager(setup: LlmSetup, { ask, archive, render }: Facilities): Agent {
  const options = readOptions(OPTIONS, setup.options);
  const journal = new Journal();
  let read = 0;
  let fresh: Document[] = [];

  function newsAt(now: number): Document[] {
    const arrived = archive.documents(read);
    read += arrived.length;
    fresh = [...fresh, ...arrived].filter(({ time }) => time >= now - NEWS_MS);
    return fresh;
  }

  /** It is asked once. Without a usable answer every stock is studied, which hides nothing from the decision. */
  async function choose(consultation: Consultation, news?: Document[]): Promise<Choice> {
    const { desk } = consultation;
    const chosen = await consultation.untilUsable({
      role: 'filter',
      messages: render('filter', overviewOf(desk, journal, news)),
      attempts: 1,
      judge: (reply) => judgeChoice(reply, desk),
      reminder: '',
    });
    const choice = chosen ?? { symbols: listedTickers(desk).map(({ symbol }) => symbol), reasons: {} };
    desk.record({ type: 'study', step: desk.market.step, ...choice });
    return choice;
  }

  async function takeTurn(desk: Desk): Promise<void> {
    const consultation = new Consultation(desk, ask);
    const news = options.news ? newsAt(desk.market.time) : undefined;
    const choice = options.fundamentals ? await choose(consultation, news) : { symbols: [], reasons: {} };
    const plan = await consultation.untilUsable({
      role: 'decision',
      messages: render('decision', overviewOf(desk, journal, news, choice)),
      attempts: setup.maxAttempts,
      judge: (reply) => judgeDecisions(reply, desk),
      reminder: 'Send all your decisions again, as JSON with "decisions".',
    });
    if (plan) execute(desk, plan, journal);
    else desk.record({ type: 'decision', step: desk.market.step, outcome: 'failed' });
  }

  return (desk) => {
    journal.countBar(desk);
    const due = desk.market.step % setup.decideEvery === 0 && listedTickers(desk).length > 0;
    return due ? takeTurn(desk) : undefined;
  };
}
