import { type ComponentType, lazy } from 'react';

/** By a link's kind. Each checks its body before it changes anything. */
export const OPENERS: Record<string, ComponentType<{ body: unknown }>> = {
  lab: lazy(async () => ({ default: (await import('../lab/lab-link')).OpenLabLink })),
  book: lazy(async () => ({ default: (await import('../book/book-link')).OpenBookLink })),
  setup: lazy(async () => ({ default: (await import('./open-setup')).OpenSetup })),
  prompt: lazy(async () => ({ default: (await import('./open-prompt')).OpenPrompt })),
  'run-file': lazy(async () => ({ default: (await import('./open-hosted-run')).OpenHostedRun })),
  lesson: lazy(async () => ({ default: (await import('../lessons/lesson-link')).OpenLessonLink })),
};
