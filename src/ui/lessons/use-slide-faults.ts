import { slowLab } from '../../api/lab';
import { type Lesson, sceneOf } from '../../lessons/lesson';
import { messageOf } from '../../text';
import { useLatest } from '../shared/use-latest';

async function faultsOf(lesson: Lesson): Promise<string[]> {
  const tried = await Promise.allSettled(
    lesson.slides.map((slide) => slowLab.slide(slide, sceneOf(lesson, slide))),
  );
  return tried.flatMap((one, place) =>
    one.status === 'rejected' ? `Slide ${place + 1}, ${messageOf(one.reason)}` : [],
  );
}

/** What only playing every slide can tell, such as a misspelt figure or dates without bars. */
export function useSlideFaults(lesson: Lesson): string[] {
  return useLatest('slide faults', lesson, faultsOf).answer?.output ?? [];
}
