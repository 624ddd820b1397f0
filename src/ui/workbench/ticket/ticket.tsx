import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type JSX, useState } from 'react';
import type { WrittenOrder } from '../../../agents/order-format';
import { engine } from '../../../api/worker';
import { counted, priceText, quantityText } from '../../../text';
import { Callout } from '../../shared/callout';
import { Field } from '../../shared/fields';
import { Scroller } from '../../shared/scroller';
import { SteadyButton } from '../../shared/steady-button';
import { useReveal } from '../../shared/use-reveal';
import { watch } from '../launch';
import { type Scene, useSelection } from '../selection';
import { AccountSummary } from './account-summary';
import { MarketBrief } from './market-brief';
import { OrderForm } from './order-form';

const WAIT_BARS = [5, 20];

function orderText({
  action,
  quantity = 0,
  symbol,
  order_type,
  order_id,
  limit_price,
  stop_price,
}: WrittenOrder): string {
  if (action === 'cancel') return `cancel order ${order_id}`;
  return [action, quantityText(quantity), symbol, order_type, limit_price ?? stop_price].join(' ');
}

/** Where a person decides the step that is waiting, from what a model would be told. */
export function Ticket({ scene: { run, symbol, dataset } }: { scene: Scene }): JSX.Element {
  const [orders, setOrders] = useState<WrittenOrder[]>([]);
  const {
    data: turn,
    error,
    isPlaceholderData,
  } = useQuery({
    queryKey: ['turn', run.id, run.stepsDone],
    queryFn: () => engine.nextTurn(run.id),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const send = useMutation({
    mutationFn: async (bars: number) => {
      await engine.handIn(run.id, orders, bars);
      setOrders([]);
      await watch(run, { stepMs: 0 });
    },
  });
  const change = (next: WrittenOrder[]): void => {
    send.reset();
    setOrders(next);
  };
  const quote = turn?.quotes.find((candidate) => candidate.symbol === symbol) ?? turn?.quotes[0];
  const busy = !turn || isPlaceholderData || send.isPending;
  const sender = (bars: number): (() => void) | undefined => (busy ? undefined : () => send.mutate(bars));
  const problem = send.error ?? error;
  const panel = useReveal('start', turn !== undefined);
  return (
    <section ref={panel} className="ticket" aria-label="Order ticket">
      <div className="panel-head">
        <h2>Your turn</h2>
        <span className="muted clip">
          {turn && `${turn.time.replace('T', ' ').slice(0, 16)}, at the open`}
        </span>
      </div>
      <div className="panel-body stack">
        {turn && turn.events !== 'None.' && (
          <p className="callout prose small ticket-events">{turn.events}</p>
        )}
        {turn && quote && (
          <>
            <Field label="Symbol">
              {(id) => (
                <select
                  id={id}
                  value={quote.symbol}
                  onChange={({ target }) => useSelection.setState({ symbol: target.value })}
                >
                  {turn.quotes.map((one) => (
                    <option key={one.symbol} value={one.symbol}>
                      {one.symbol} at {priceText(one.price)}
                    </option>
                  ))}
                </select>
              )}
            </Field>
            <OrderForm quote={quote} onAdd={(order) => change([...orders, order])} />
          </>
        )}
        {turn?.open_orders.map(({ order_id, action, quantity, symbol, order_type, price }) => (
          <p key={order_id} className="row small">
            <span className="mono clip">{[action, quantity, symbol, order_type, price].join(' ')}</span>
            <button
              type="button"
              className="link-button push"
              disabled={orders.some((order) => order.order_id === order_id)}
              onClick={() => change([...orders, { action: 'cancel', order_id }])}
            >
              Cancel order {order_id}
            </button>
          </p>
        ))}
        {turn && <AccountSummary turn={turn} setup={run.setup} />}
        {turn && quote && (
          <MarketBrief
            quote={quote}
            rules={turn.market_rules}
            real={Boolean(dataset?.live?.hasBooks && !dataset.stocks?.includes(quote.symbol))}
          />
        )}
      </div>
      <div className="run-controls stack">
        <div className="stack ticket-orders" aria-live="polite">
          {orders.length > 0 ? (
            <p className="muted small">Not sent yet</p>
          ) : (
            turn &&
            turn.last_orders.length > 0 && (
              <Scroller as="p" className="small prose ticket-outcomes">
                {turn.last_orders.join('\n')}
              </Scroller>
            )
          )}
          {orders.map((order, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a ticket may repeat an order
            <p key={place} className="row mono">
              <span className="clip">{orderText(order)}</span>
              <button
                type="button"
                className="push"
                aria-label={`Remove ${orderText(order)}`}
                onClick={() => change(orders.toSpliced(place, 1))}
              >
                <X size={14} />
              </button>
            </p>
          ))}
        </div>
        {problem && <Callout tone="down">{problem.message}</Callout>}
        <div className="row run-buttons">
          <SteadyButton className="button primary" onClick={sender(1)}>
            {orders.length > 0 ? `Send ${counted(orders.length, 'order')}` : 'Hold'}
          </SteadyButton>
          {WAIT_BARS.map((bars) => (
            <SteadyButton
              key={bars}
              title={`The same, then hold until ${bars} bars have passed, or the account is liquidated`}
              onClick={sender(bars)}
            >
              {bars} bars
            </SteadyButton>
          ))}
        </div>
      </div>
    </section>
  );
}
