import './lessons.css';
import { type JSX, useMemo } from 'react';
import { Callout } from '../shared/callout';
import { hrefOf, navigate } from '../shared/route';
import { Editor } from './editor';
import { LessonIndex } from './lesson-index';
import { Player } from './player';
import { EDITING, editorRoute, lessonRoute } from './routes';
import { lessonOf, useShelf } from './shelf';

export function LessonsScreen({ lessonId = '' }: { lessonId?: string }): JSX.Element {
  const editing = lessonId.endsWith(EDITING);
  const id = editing ? lessonId.slice(0, -EDITING.length) : lessonId;
  const copies = useShelf((shelf) => shelf.copies);
  const lesson = useMemo(() => lessonOf(id, copies), [id, copies]);
  if (!id) return <LessonIndex />;
  if (!lesson) {
    return (
      <div className="notice-page">
        <Callout tone="warn">
          <p>
            This browser has no such lesson. To pass on one of your own, use its Copy link button.{' '}
            <a href={hrefOf(lessonRoute())}>See all lessons</a>
          </p>
        </Callout>
      </div>
    );
  }
  if (editing) return <Editor key={id} id={id} lesson={lesson} />;
  return <Player key={id} id={id} lesson={lesson} onEdit={() => navigate(editorRoute(id))} />;
}
