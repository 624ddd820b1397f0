import type { AskModel } from '../models/reply';
import type { AgentSetup } from '../run/spec';
import type { Agent } from './agent';
import { trader } from './llm/trader';
import { buyAndHold, momentum, smaCross } from './scripted/baselines';
import { demo } from './scripted/demo';
import { orderList } from './scripted/order-list';

export function createAgent(setup: AgentSetup, ask: AskModel): Agent {
  switch (setup.kind) {
    case 'buy-and-hold':
      return buyAndHold();
    case 'momentum':
      return momentum();
    case 'sma-cross':
      return smaCross(setup);
    case 'demo':
      return demo();
    case 'orders':
      return orderList(setup.orders);
    case 'llm':
      return trader(setup, ask);
  }
}
