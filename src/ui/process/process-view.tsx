import './process.css';
import { type JSX, useMemo, useRef, useState } from 'react';
import { scoresFor } from '../../process/meanings';
import type { League } from '../compare/queries';
import { Callout } from '../shared/callout';
import { GainsPanel } from './gains-panel';
import { type Inquiry, ProcessDialog } from './process-dialog';
import { RadarPanel } from './radar-panel';
import { RanksRow } from './ranks-row';
import { RulesPanel } from './rules-panel';
import { ScoreTable } from './score-table';
import { useProcess } from './use-process';

export function ProcessView({ league }: { league: League }): JSX.Element {
  const entrants = useMemo(
    () =>
      league.entrants.filter(({ cards, runs }) => cards.length > 0 && scoresFor(runs[0].setup).length > 0),
    [league.entrants],
  );
  const { process, error } = useProcess(entrants.flatMap(({ cards }) => cards.map(({ run }) => run)));
  const [inquiry, setInquiry] = useState<Inquiry>();
  const opener = useRef<HTMLElement>(null);
  if (error) return <Callout tone="down">{error.message}</Callout>;
  if (entrants.length === 0 || !process)
    return (
      <p className="muted compare-notice">
        {entrants.length > 0
          ? 'Reading the runs…'
          : 'Process scores need a whole run of a model with tools, as in LiveMACE or AI-Trader.'}
      </p>
    );
  const onOpen = (asked: Inquiry): void => {
    opener.current = document.activeElement as HTMLElement;
    setInquiry(asked);
  };
  const onClose = (): void => {
    setInquiry(undefined);
    requestAnimationFrame(() => opener.current?.focus());
  };
  const props = { entrants, process, onOpen };
  return (
    <div className="process-view">
      <div className="process-row">
        <ScoreTable {...props} />
        <RadarPanel {...props} />
      </div>
      <RanksRow {...props} />
      <div className="process-row">
        <GainsPanel {...props} />
        <RulesPanel {...props} />
      </div>
      {inquiry && <ProcessDialog {...inquiry} process={process} onClose={onClose} />}
    </div>
  );
}
