import { isScripted } from '../agents/names';
import type { WrittenOrder } from '../agents/order-format';
import { isRecordingId } from '../benchmarks/recordings';
import type { RunSpec, Setup } from '../run/spec';
import type { Frozen } from './frozen-orders';
import type { Subject } from './reprice';
import type { LabSource } from './source';

function written(item: Frozen, warmUpSteps: number): ({ step: number } & WrittenOrder)[] {
  const step = item.step - warmUpSteps;
  if (item.type === 'cancel') return [{ step, action: 'cancel', order_id: item.id }];
  if (item.type === 'line') return [];
  const { side: action, symbol, quantity, kind, price, leverage } = item;
  return [
    {
      step,
      action,
      symbol,
      quantity,
      ...(leverage && { leverage }),
      ...(kind !== 'market' && { order_type: kind, [`${kind}_price`]: price }),
    },
  ];
}

/** The spec that gives a set-up again. */
export function specFrom({ warmUpSteps: _, ...setup }: Setup): RunSpec {
  if (setup.agent.kind !== 'llm') return setup as RunSpec;
  const { remoteTools: _tools, earlier: _voices, ...agent } = setup.agent;
  return { ...setup, agent };
}

/** A form that another browser can reprice without the run: a model's or a person's decisions go as their orders. */
export function portableSource({ run, frozen }: Subject, bill: number | null | undefined): LabSource {
  const { id, name, setup, stepsDone, datasetHash: hash } = run;
  if (isRecordingId(id)) return { runId: id };
  const spec = { ...specFrom(setup), name };
  const steps = Math.max(0, stepsDone - setup.warmUpSteps);
  if (isScripted(setup.agent) || setup.agent.kind === 'recording') return { spec, bill, hash, steps };
  const agent = { kind: 'orders', orders: frozen.flatMap((item) => written(item, setup.warmUpSteps)) };
  return {
    spec: { ...spec, agent, disturbances: { ...setup.disturbances, timeouts: 0 } },
    bill,
    hash,
    steps,
  };
}
