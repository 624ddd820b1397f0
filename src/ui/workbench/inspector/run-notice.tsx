import { type JSX, useMemo } from 'react';
import { isScripted } from '../../../agents/names';
import { isOwn } from '../../../agents/own/code';
import { modelFigures } from '../../../evaluation/figures';
import { lacksKey } from '../../../models/connection';
import { counted } from '../../../text';
import { ContaminationCard } from '../../contamination/run-card';
import { RuleTallyCard } from '../../livemace/rule-tally-card';
import { Callout } from '../../shared/callout';
import { useConnections } from '../../shared/queries';
import { openModels } from '../../shared/view';
import { updateDraft, useDraft } from '../draft';
import type { Scene } from '../selection';
import { StepLink } from './step-link';

const TITLES = { paused: 'The run is paused.', failed: 'The run failed.', finished: '', running: '' };

/** What the user must know about the whole run, whichever step is selected. */
export function RunNotice({ scene }: { scene: Scene }): JSX.Element {
  const { run, log, step, horizon } = scene;
  const { agent, repeat } = run.setup;
  const draftRepeat = useDraft((draft) => draft.repeat);
  const ended = run.status === 'finished';
  const judged = ended && !isScripted(agent);
  const { calls, reusedCalls, failedSteps } = useMemo(
    () => modelFigures(judged ? log.events : []),
    [log, judged],
  );
  const connection = useConnections().find(({ id }) => agent.kind === 'llm' && id === agent.connection);
  const keyEntered = run.message?.includes('has no API key') && connection && !lacksKey(connection);
  const liquidation = useMemo(() => log.events.find(({ type }) => type === 'liquidation'), [log]);
  return (
    <>
      {keyEntered && <Callout tone="accent">The key is entered. Resume to go on.</Callout>}
      {run.message && !keyEntered && (
        <Callout tone={ended ? 'muted' : run.status === 'failed' ? 'down' : 'warn'}>
          <p>
            <b>{TITLES[run.status]}</b> {run.message}
          </p>
          {run.status === 'failed' && run.message.includes('prompt has an error') && (
            <p>
              Its steps and replies are kept. Mend the prompt and <a href="#/workbench">run it anew</a>: a
              request that stays the same is answered from the tape, for free.
            </p>
          )}
          {agent.kind === 'llm' && run.message.includes('under Models') && (
            <div>
              <button type="button" className="button" onClick={() => openModels(agent.connection)}>
                Open Models
              </button>
            </div>
          )}
        </Callout>
      )}
      {liquidation && liquidation.step < horizon && liquidation.step !== step && (
        <Callout tone="warn">
          <p>
            The account was liquidated at <StepLink scene={scene} step={liquidation.step} />.
          </p>
        </Callout>
      )}
      {ended && failedSteps > 0 && (
        <Callout tone="warn">
          {counted(failedSteps, 'step')} failed{isOwn(agent) ? '' : ' for want of a usable reply'} (red on the
          timeline). The figures include {failedSteps === 1 ? 'it' : 'them'}.
        </Callout>
      )}
      {ended && reusedCalls > 0 && (
        <Callout tone="accent">
          <p>
            {reusedCalls === calls ? 'Every reply' : `${reusedCalls} of ${calls} replies`} came from an
            earlier run's tape, at no cost.{' '}
            {draftRepeat === repeat ? (
              <button
                type="button"
                className="link-button"
                onClick={() => updateDraft({ repeat: repeat + 1 })}
              >
                Ask the model afresh next time
              </button>
            ) : (
              `The next run is repeat number ${draftRepeat}.`
            )}
          </p>
        </Callout>
      )}
      {agent.kind === 'llm' && <ContaminationCard run={run} agent={agent} />}
      {run.setup.rulebook && <RuleTallyCard scene={scene} />}
    </>
  );
}
