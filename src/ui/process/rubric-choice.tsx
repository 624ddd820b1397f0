import type { JSX } from 'react';
import { rubricId, rubricLabel } from '../../judge/rubrics';
import { TOPIC_IDS, TOPICS, type Topic } from '../../judge/topics';
import { rubricsIn } from '../../process/judged';
import type { Process } from './use-process';

/** Where these runs were judged under several rubrics, it chooses whose marks count. */
export function RubricChoices({
  process: { markings, choice, choose },
  topics = TOPIC_IDS,
}: {
  process: Process;
  topics?: readonly Topic[];
}): JSX.Element {
  const all = Object.values(markings).flat();
  return (
    <>
      {topics.map((topic) => {
        const rubrics = rubricsIn(all, topic);
        return (
          rubrics.length > 1 && (
            <label key={topic} className="row muted small">
              Rubrics are never mixed. For {TOPICS[topic].title.toLowerCase()}, showing
              <select
                className="compact"
                value={choice[topic]}
                onChange={({ target }) => choose({ [topic]: target.value })}
              >
                {rubrics.map((rubric) => (
                  <option key={rubric.text} value={rubricId(rubric)}>
                    {rubricLabel(rubric)}
                  </option>
                ))}
              </select>
            </label>
          )
        );
      })}
    </>
  );
}
