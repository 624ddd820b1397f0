import { decimal } from '../text';
import { type Costs, hasBook } from './costs';

const plain = (value: number): string => decimal(value, 0, 6);
const percent = (bps: number): string => `${plain(bps / 100)}% of value`;

function describeCommission(costs: Costs): string | undefined {
  const parts = [
    costs.perShare > 0 && `$${plain(costs.perShare)} a share`,
    costs.commissionBps > 0 && percent(costs.commissionBps),
    costs.sellCommissionBps !== null && `${percent(costs.sellCommissionBps)} on sales`,
    costs.makerBps !== null && `${percent(costs.makerBps)} on orders that wait`,
    costs.minimumFee > 0 && `at least $${plain(costs.minimumFee)} an order`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  if (costs.feeCapBps !== null) parts.push(`at most ${percent(costs.feeCapBps)}`);
  return `Commission: ${parts.join(', ')}.`;
}

/** The costs in sentences, for prompts and for the screen. */
export function describeCosts(costs: Costs): string[] {
  const taxes = [
    costs.sellTaxBps > 0 && percent(costs.sellTaxBps),
    costs.sellTaxPerShare > 0 && `$${plain(costs.sellTaxPerShare)} a share`,
  ].filter(Boolean);
  const sentences = [
    describeCommission(costs) ?? 'There is no commission.',
    taxes.length > 0 && `Sales are taxed ${taxes.join(' and ')}.`,
    !hasBook(costs) && 'Orders fill whole at the quote.',
    costs.spreadBps !== 0 && 'A purchase pays the ask and a sale gets the bid.',
    costs.bookDepth !== null &&
      'An order larger than the best level of the book takes the next levels, at worse prices.',
    costs.impactFactor > 0 && 'A very large order also moves the price, by the square root of its size.',
    costs.participationCap !== null &&
      `At most ${plain(costs.participationCap * 100)}% of a bar's volume fills in one step.`,
  ];
  return sentences.filter((sentence) => sentence !== false);
}
