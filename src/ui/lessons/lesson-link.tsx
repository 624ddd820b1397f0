import './lessons.css';
import { type JSX, useMemo } from 'react';
import { readLesson } from '../../lessons/check';
import { messageOf } from '../../text';
import { LinkProblem } from '../share/link-problem';
import { navigate } from '../shared/route';
import { Player } from './player';
import { editorRoute, lessonRoute } from './routes';
import { idOf, keep } from './shelf';

/** It plays from the link, and joins the visitor's lessons only when they ask. */
export function OpenLessonLink({ body }: { body: unknown }): JSX.Element {
  const lesson = useMemo(() => {
    try {
      return readLesson(JSON.stringify(body ?? null));
    } catch (error) {
      return messageOf(error);
    }
  }, [body]);
  if (typeof lesson === 'string') return <LinkProblem message={lesson} />;
  return (
    <Player
      id={idOf(lesson)}
      lesson={lesson}
      onEdit={() => navigate(editorRoute(keep(lesson)))}
      onKeep={() => navigate(lessonRoute(keep(lesson)))}
    />
  );
}
