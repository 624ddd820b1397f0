import './judge.css';
import type { JSX } from 'react';
import { create } from 'zustand';
import { LONGEST_RUBRIC, rubricLabel } from '../../judge/rubrics';
import { criteriaOf, TOPICS, type Topic } from '../../judge/topics';
import { adoptRubric, rubricInUse, useRubricShelf, versionsOf } from './rubric-store';

/** Edits that are not saved yet. They outlast the dialog. */
const useEdits = create<Partial<Record<Topic, string>>>(() => ({}));

export function RubricEditor({ topic }: { topic: Topic }): JSX.Element {
  const shelf = useRubricShelf();
  const { title, least, most } = TOPICS[topic];
  const rubric = rubricInUse(shelf, topic);
  const text = useEdits((edits) => edits[topic]) ?? rubric.text;
  const edit = (to: string | undefined): void => useEdits.setState({ [topic]: to });
  const changed = text.trim() !== rubric.text;
  const adopt = (words: string): void => {
    adoptRubric(topic, words);
    edit(undefined);
  };
  const versions = versionsOf(shelf, topic);
  return (
    <details className="rubric">
      <summary>
        Rubric for {title.toLowerCase()}: <span className="muted">{rubricLabel(rubric)}</span>{' '}
        {changed && <span className="warn">Your edit is not used until it is saved.</span>}
      </summary>
      <div className="stack">
        <textarea
          aria-label={`Rubric for ${title.toLowerCase()}`}
          className="mono"
          rows={11}
          maxLength={LONGEST_RUBRIC}
          value={text}
          onChange={({ target }) => edit(target.value)}
        />
        <div className="row">
          <select
            className="compact"
            aria-label={`Version of the rubric for ${title.toLowerCase()}`}
            disabled={changed}
            value={rubric.name}
            onChange={({ target }) => adopt(versions[target.selectedIndex].text)}
          >
            {versions.map((version) => (
              <option key={version.name} value={version.name}>
                {rubricLabel(version)}
              </option>
            ))}
          </select>
          <span className="muted small">
            The judge is then asked for {criteriaOf(topic).join(', ')}, from {least} to {most}.
          </span>
          <button type="button" className="button push" disabled={!changed} onClick={() => edit(undefined)}>
            Discard
          </button>
          <button
            type="button"
            className="button"
            disabled={!changed || !text.trim()}
            onClick={() => adopt(text.trim())}
          >
            Save as a new version
          </button>
        </div>
      </div>
    </details>
  );
}
