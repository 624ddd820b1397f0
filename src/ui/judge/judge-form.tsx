import './judge.css';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { dollarsFor, type Judge, type JudgeProgress, type Workload } from '../../judge/judge';
import { lacksKey } from '../../models/connection';
import { counted, quantityText } from '../../text';
import { billText, compactText, expectedBillText } from '../shared/format';
import { openModels } from '../shared/view';
import { useJudge } from './choice';
import { JudgeFields } from './judge-fields';

interface JudgeFormProps {
  /** Names what is judged, as it stands now. The estimate is made again when it changes. */
  subject: unknown[];
  /** One of the things that are sampled, such as "step". */
  noun: string;
  workload(sample: number, judge: Judge): Promise<Workload>;
  /** The sitting under way, or the last one. */
  sitting?: JudgeProgress & { running: boolean };
  onStart(judge: Judge): void;
  onStop(): void;
}

const hasCases = ({ calls, sampled = calls }: Workload): boolean => sampled > 0;

function estimateText(workload: Workload, { price, sample }: Judge, noun: string): string {
  const { calls, cases, sampled = Math.min(sample, cases), inputTokens, outputTokens } = workload;
  const dollars = dollarsFor(workload, price);
  const bill = expectedBillText(dollars);
  const share = `${quantityText(sampled)} of ${counted(cases, noun)}`;
  if (calls === 0) return `${share} · all answered before, so free`;
  const reused =
    workload.sampled !== undefined && calls < sampled
      ? ` (${quantityText(sampled - calls)} more reuse an answer)`
      : '';
  return [
    share,
    counted(calls, 'call') + reused,
    `${compactText(inputTokens + outputTokens)} tokens`,
    bill,
  ].join(' · ');
}

function SittingProgress({
  done,
  total,
  dollars,
  message,
  running,
}: NonNullable<JudgeFormProps['sitting']>): JSX.Element {
  return (
    <>
      {running && <progress value={done} max={Math.max(1, total)} aria-label="Progress of the judge" />}
      <p className="muted small" role="status">
        {total > 0 &&
          `${quantityText(done)} of ${counted(total, 'call')} answered, for ${dollars === null ? 'an unknown price' : billText(dollars)}. `}
        {message && <span className="warn">{message}</span>}
      </p>
    </>
  );
}

/** Chooses a judge, says what it would cost, and starts and stops it. Nothing is asked before the press. */
export function JudgeForm({
  subject,
  noun,
  workload,
  sitting,
  onStart,
  onStop,
}: JudgeFormProps): JSX.Element {
  const { judge, connection, loading } = useJudge();
  const running = sitting?.running ?? false;
  const { data, error } = useQuery({
    queryKey: [
      'judge-workload',
      ...subject,
      judge.sample,
      judge.connection,
      judge.model,
      judge.maxOutputTokens,
      running,
    ],
    queryFn: () => workload(judge.sample, judge),
    enabled: judge.model !== '',
    gcTime: 0,
  });
  if (!connection) {
    return (
      <p>
        <button type="button" className="button" onClick={() => openModels('')}>
          Connect a model
        </button>
      </p>
    );
  }
  const capFails = !loading && judge.price === null && judge.cap !== null;
  const overCap = data && judge.cap !== null && (dollarsFor(data, judge.price) ?? 0) > judge.cap;
  const ready = judge.model !== '' && data !== undefined && hasCases(data) && !loading && !capFails;
  return (
    <div className="stack">
      <JudgeFields noun={noun} disabled={running} />
      <div className="row">
        <button
          type="button"
          className={running ? 'button' : 'button primary'}
          disabled={!running && !ready}
          onClick={() => (running ? onStop() : onStart(judge))}
        >
          {running ? 'Stop the judge' : 'Ask the judge'}
        </button>
        {lacksKey(connection) && (
          <button type="button" className="badge warn" onClick={() => openModels(connection.id)}>
            enter key
          </button>
        )}
        <p
          className={error ? 'down' : 'muted'}
          title="With a guess at the length of answers. A question that was answered before is free."
        >
          {!judge.model
            ? 'Choose a model.'
            : (error?.message ??
              (!data
                ? 'Estimating…'
                : !hasCases(data)
                  ? 'There is too little for a judge to read yet.'
                  : estimateText(data, judge, noun)))}
        </p>
      </div>
      {judge.model && capFails && (
        <p className="warn small">No cap can hold without a price. Enter the price, or clear the cap.</p>
      )}
      {overCap && <p className="warn small">The judge will probably stop at its cap before the end.</p>}
      {sitting && <SittingProgress {...sitting} />}
    </div>
  );
}
