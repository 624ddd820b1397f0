import { X } from 'lucide-react';
import type { JSX } from 'react';
import { type Setting, settingsFor } from '../../experiments/settings';
import { IconButton } from '../shared/icon-button';
import type { Draft } from '../workbench/draft';
import { ANY_FIELD, type SettingChoice, toggled, updateDesign, useDesign } from './design';
import { Part, Tick } from './parts';
import { axisOf } from './use-grid';

interface SettingRowProps {
  choice: SettingChoice;
  setting: Setting | undefined;
  onChange(choice?: SettingChoice): void;
}

function SettingRow({ choice, setting, onChange }: SettingRowProps): JSX.Element {
  const axis = axisOf(choice, setting);
  const free = choice.id === ANY_FIELD;
  const name = setting?.name ?? (free ? 'Any field' : choice.id);
  const hint = free
    ? 'A field of the run spec, and its values as JSON or plain words.'
    : setting && 'hint' in setting && setting.hint;
  return (
    <fieldset className="setting-row" aria-label={name}>
      {free ? (
        <input
          aria-label="Field"
          placeholder="disturbances.halts"
          spellCheck={false}
          value={choice.path}
          onChange={({ target }) => onChange({ ...choice, path: target.value.trim() })}
        />
      ) : (
        <span>{name}</span>
      )}
      <div className="stack">
        {setting && 'choices' in setting ? (
          <div className="ticks">
            {setting.choices.map(({ label }) => (
              <Tick
                key={label}
                on={choice.ticked.includes(label)}
                onChange={(on) => onChange({ ...choice, ticked: toggled(choice.ticked, label, on) })}
              >
                {label}
              </Tick>
            ))}
          </div>
        ) : (
          <input
            aria-label="Values"
            placeholder="Values, with commas between"
            spellCheck={false}
            aria-invalid={typeof axis === 'string'}
            value={choice.values}
            onChange={({ target }) => onChange({ ...choice, values: target.value })}
          />
        )}
        {typeof axis === 'string' ? (
          <p className="down small">{axis}</p>
        ) : (
          hint && <p className="muted small">{hint}</p>
        )}
      </div>
      <IconButton label={`Remove ${name}`} onClick={() => onChange()}>
        <X size={15} />
      </IconButton>
    </fieldset>
  );
}

export function SettingPart({ draft }: { draft: Draft }): JSX.Element {
  const chosen = useDesign((design) => design.settings);
  const settings = settingsFor(draft);
  const left = Object.entries(settings).filter(([id]) => !chosen.some((choice) => choice.id === id));
  const add = (id: string): void => {
    const setting: Setting | undefined = settings[id];
    const ends = setting && 'choices' in setting ? [setting.choices[0], ...setting.choices.slice(-1)] : [];
    const values = setting && 'example' in setting ? setting.example : '';
    const key = 1 + Math.max(0, ...chosen.map((choice) => choice.key));
    updateDesign({
      settings: [...chosen, { key, id, ticked: ends.map(({ label }) => label), values, path: '' }],
    });
  };
  return (
    <Part title="Settings" about="Each one multiplies the runs.">
      {chosen.map((choice, place) => (
        <SettingRow
          key={choice.key}
          choice={choice}
          setting={settings[choice.id]}
          onChange={(changed) =>
            updateDesign({ settings: chosen.toSpliced(place, 1, ...(changed ? [changed] : [])) })
          }
        />
      ))}
      <select
        className="add-setting"
        aria-label="Vary a setting"
        value=""
        onChange={({ target }) => add(target.value)}
      >
        <option value="">Vary a setting…</option>
        {[...new Set(left.map(([, { group }]) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {left
              .filter(([, setting]) => setting.group === group)
              .map(([id, { name }]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
          </optgroup>
        ))}
        <option value={ANY_FIELD}>Any other field…</option>
      </select>
    </Part>
  );
}
