import type { JSX } from 'react';
import type { Lesson } from '../../lessons/lesson';
import { CopyLink } from '../share/copy-link';

export function CopyLessonLink({ lesson }: { lesson: Lesson }): JSX.Element {
  return (
    <CopyLink
      about="It holds the whole lesson, but not your answers."
      contents={() => ({ kind: 'lesson', body: lesson })}
    />
  );
}
