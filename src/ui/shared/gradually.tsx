import { type ReactNode, useEffect, useState } from 'react';
import { afterFrame } from './after-frame';

/** About a screen of cards. */
const AT_ONCE = 8;
const CALM_MS = 300;

/** Shows the head of a long list at once, and adds as many in each frame while `of` stays the same. */
export function Gradually<Item>({
  of,
  items,
  children,
}: {
  of: string;
  items: Item[];
  children(item: Item, place: number): ReactNode;
}): ReactNode {
  const [grown, setGrown] = useState({ of, count: AT_ONCE });
  if (grown.of !== of) setGrown({ of, count: AT_ONCE });
  const { count } = grown;
  const more = count < items.length;
  useEffect(() => {
    if (!more) return;
    const grow = (): void => setGrown((now) => (now.of === of ? { of, count: count + AT_ONCE } : now));
    const timer = setTimeout(() => afterFrame(grow), count === AT_ONCE ? CALM_MS : 0);
    return () => clearTimeout(timer);
  }, [of, count, more]);
  return items.slice(0, count).map(children);
}
