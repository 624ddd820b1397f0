import { type JSX, useState } from 'react';
import { deleteExperiment } from '../../api/experiments';
import type { ExperimentState } from '../../experiments/experiment';
import { counted } from '../../text';
import { Confirm } from '../shared/dialog';
import { navigate } from '../shared/route';
import { reportFailure, usePreferences } from '../shared/view';
import { Tick } from './parts';

export function DeleteDialog({
  experiment: { id, name, cells },
  onClose,
}: {
  experiment: ExperimentState;
  onClose(): void;
}): JSX.Element {
  const [runs, setRuns] = useState(false);
  const made = cells.filter(({ runId }) => runId);
  const remove = async (): Promise<void> => {
    await deleteExperiment(id, { runs });
    if (runs && made.some(({ runId }) => runId === usePreferences.getState().lastRun))
      usePreferences.setState({ lastRun: null });
    navigate({ screen: 'experiments' });
  };
  return (
    <Confirm
      title="Delete this experiment?"
      action="Delete"
      onClose={onClose}
      onConfirm={() => reportFailure(remove())}
    >
      "{name}" will be gone for good.
      {made.length > 0 && (
        <span className="stack delete-runs">
          <Tick on={runs} onChange={setRuns}>
            Delete its {counted(made.length, 'run')} too
          </Tick>
          <span className="muted">
            {runs ? 'Any model replies that they hold go with them.' : 'They stay on the Runs screen.'}
          </span>
        </span>
      )}
    </Confirm>
  );
}
