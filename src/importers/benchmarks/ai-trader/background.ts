import { type Check, withSummary } from './audit';

// What no single run's files can show.

/** Inferred from reading the two daily A-share runs side by side. */
const CROSS_TALK: Record<string, { date: string; text: string }> = {
  'gpt-5': {
    date: '2025-10-09',
    text: "These nine purchases are the ones that MiniMax-M2's log reports for 2025-10-15.",
  },
  'MiniMax-M2': {
    date: '2025-10-15',
    text: "The purchases that this log reports are in gpt-5's ledger, under 2025-10-09.",
  },
};

const crossTalk: Check = ({ market, model, prices }) => {
  const known = market.id === 'ai-trader-cn' && Object.hasOwn(CROSS_TALK, model) && CROSS_TALK[model];
  if (!known || !prices.times.includes(Date.parse(known.date))) return [];
  return withSummary(
    [{ time: Date.parse(known.date), text: known.text }],
    "gpt-5 and MiniMax-M2 seem to have written to each other's ledgers: each has trades or cash that the other reports. This is inferred, not confirmed.",
  );
};

const unpublished: Check = ({ market, model }) =>
  market.id === 'ai-trader-cn-hourly' || model === 'glm-4.6'
    ? [{ time: null, text: 'This run is in the repository but not in the paper.' }]
    : [];

const staleFills: Check = ({ market }) =>
  market.labelsEnd
    ? [
        {
          time: null,
          text: "The agent's clock stood at the end of each bar, but it traded at the open, an hour before.",
        },
      ]
    : [];

export const BACKGROUND_CHECKS = [unpublished, staleFills, crossTalk];
