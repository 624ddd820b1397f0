import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { AGENT_NAMES, BASELINES } from '../../../agents/names';
import { createRun, driveRun } from '../../../api/runs';
import type { AgentSetup, Setup } from '../../../run/spec';
import { Callout } from '../../shared/callout';
import { Field } from '../../shared/fields';
import { useConnections } from '../../shared/queries';
import { openModels } from '../../shared/view';
import { adoptSetup } from '../choices';
import { MARKET_FIELDS, pick, updateDraft, useDraft } from '../draft';

const SCRIPTED = [{ kind: 'demo' }, ...BASELINES] as const satisfies AgentSetup[];

/** Plays another agent on a person's set-up. A model only goes onto the workbench, where its bill is estimated first. */
export function Challenge({ setup, onLeave }: { setup: Setup; onLeave(): void }): JSX.Element {
  const connections = useConnections();
  const play = useMutation({
    mutationFn: async (agent: (typeof SCRIPTED)[number]) =>
      driveRun((await createRun({ ...pick(setup, MARKET_FIELDS), agent })).id, { stepMs: 0 }),
  });
  const choose = (value: string): void => {
    const scripted = SCRIPTED.find(({ kind }) => kind === value);
    if (scripted) {
      play.mutate(scripted);
      return;
    }
    const chosen = value.slice('llm/'.length);
    const { connection, model } = useDraft.getState();
    adoptSetup(setup);
    if (value === 'connect') openModels('');
    else updateDraft({ agent: 'llm', connection: chosen, model: chosen === connection ? model : '' });
    onLeave();
  };
  return (
    <>
      <Field
        label="Run an agent on the same set-up"
        hint="A model shows its estimate first, and waits for Run. Its run then joins this table."
      >
        {(id) => (
          <select id={id} value="" disabled={play.isPending} onChange={({ target }) => choose(target.value)}>
            <option value="">{play.isPending ? 'Playing…' : 'Choose an agent…'}</option>
            {SCRIPTED.map(({ kind }) => (
              <option key={kind} value={kind}>
                Scripted · {AGENT_NAMES[kind]}
              </option>
            ))}
            {connections.map(({ id: name }) => (
              <option key={name} value={`llm/${name}`}>
                LLM · {name}
              </option>
            ))}
            <option value="connect">Connect a model…</option>
          </select>
        )}
      </Field>
      {play.error && <Callout tone="down">{play.error.message}</Callout>}
    </>
  );
}
