import { useEffect, useMemo, useRef } from 'react';
import { create } from 'zustand';
import { isScripted } from '../../agents/names';
import { useRulings } from '../../api/sittings';
import { engine } from '../../api/worker';
import type { Finding, Mode } from '../../findings/finding';
import type { Review } from '../../findings/review';
import { sleep } from '../../models/retry';
import { useLatest } from '../shared/use-latest';
import { usePreferences } from '../shared/view';
import { type Scene, useSelection } from '../workbench/selection';

/** Between two reviews of a run that is moving. The worker that reviews it also plays it. */
const REST_MS = 400;
/** A long review rests longer, or a run of many orders would keep a core busy with them. */
const REST_PER_MS = 20;
const LONGEST_REST_MS = 2000;

const useLastReview = create<{ runId?: string; review?: Review }>(() => ({}));

/** Keeps the review up with the steps on view. One component calls it; any may call `useReview`. */
export function useReviewing({ run, log, horizon }: Scene): Error | null {
  const changes = useRulings((rulings) => rulings.changes);
  const atFullSpeed = usePreferences(({ speed }) => speed === 'Max');
  const playing = run.status === 'running';
  // A script at full speed is over in moments, and would be the one to wait.
  const racing = playing && atFullSpeed && isScripted(run.setup.agent);
  const moving = playing || horizon < log.time.length;
  // Whoever steps by hand is waiting for the answer.
  const held = useSelection(({ playback }) => playback === 'held');
  const last = useRef({ id: '', ms: 0 });
  const { answer, error } = useLatest(
    'findings',
    racing ? undefined : { id: run.id, horizon, changes },
    async (asked) => {
      const earnedMs = held || last.current.id !== asked.id ? 0 : REST_PER_MS * last.current.ms;
      if (moving) await sleep(Math.min(LONGEST_REST_MS, Math.max(REST_MS, earnedMs)));
      const start = performance.now();
      const review = await engine.findings(asked.id, asked.horizon);
      last.current = { id: asked.id, ms: performance.now() - start };
      return review;
    },
  );
  useEffect(() => useLastReview.setState({ runId: answer?.input.id, review: answer?.output }), [answer]);
  return error;
}

export interface ListedFinding extends Finding {
  mode: Mode;
}

/** A review may lag behind the steps on view, but is never ahead of them. */
export function useReview(scene: Scene | undefined): { review?: Review; findings: ListedFinding[] } {
  const review = useLastReview((last) =>
    scene && last.runId === scene.run.id && last.review && last.review.steps <= scene.horizon
      ? last.review
      : undefined,
  );
  return useMemo(() => {
    const checks = Object.entries(review?.checks ?? {});
    return {
      review,
      findings: checks.flatMap(([mode, { findings }]) =>
        findings.map((finding) => ({ ...finding, mode: mode as Mode })),
      ),
    };
  }, [review]);
}
