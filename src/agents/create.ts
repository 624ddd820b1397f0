import type { AskModel } from '../models/reply';
import type { Setup } from '../run/spec';
import type { Agent } from './agent';
import { trader } from './llm/trader';
import { person } from './person';
import { demo } from './scripted/demo';
import { buyAndHold, monthly } from './scripted/investors';
import { orderList } from './scripted/order-list';
import { bollinger, momentum, randomTrader, smaCross } from './scripted/signals';

/** `times` are the run's steps. */
export function createAgent({ agent, seed }: Setup, times: Float64Array, ask: AskModel): Agent {
  switch (agent.kind) {
    case 'buy-and-hold':
      return buyAndHold();
    case 'monthly':
      return monthly(times[0], times[times.length - 1]);
    case 'momentum':
      return momentum();
    case 'sma-cross':
      return smaCross(agent);
    case 'bollinger':
      return bollinger();
    case 'random':
      return randomTrader(seed);
    case 'demo':
      return demo();
    case 'orders':
      return orderList(agent.orders);
    case 'person':
      return person(ask);
    case 'llm':
      return trader(agent, ask);
  }
}
