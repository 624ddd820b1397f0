import fees from './built-in/fees.json';
import limits from './built-in/limit-orders.json';
import luck from './built-in/luck.json';
import luckyTrade from './built-in/lucky-trade.json';
import size from './built-in/size.json';
import { type Lesson, lessonSchema } from './lesson';

/** By id, in the order in which they are best taught. */
export const BUILT_IN_LESSONS: Record<string, Lesson> = {
  fees: lessonSchema.parse(fees),
  size: lessonSchema.parse(size),
  'limit-orders': lessonSchema.parse(limits),
  luck: lessonSchema.parse(luck),
  'lucky-trade': lessonSchema.parse(luckyTrade),
};
