import type { Route } from '../shared/route';

export const EDITING = '.edit';

export const lessonRoute = (lessonId?: string): Route => ({ screen: 'lessons', lessonId });
export const editorRoute = (id: string): Route => lessonRoute(id + EDITING);
