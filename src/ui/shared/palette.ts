import type { Theme } from './view';

const NAMES = [
  'panel',
  'sunken',
  'line',
  'text',
  'muted',
  'accent',
  'up',
  'down',
  'warn',
  'violet',
  'teal',
  'pink',
] as const;
export type Palette = Record<(typeof NAMES)[number], string>;

/** Canvas and Monaco need colours as values, so they are read out of the style sheet. */
export function paletteOf(theme: Theme): Palette {
  const probe = document.body.appendChild(document.createElement('div'));
  probe.dataset.theme = theme;
  const style = getComputedStyle(probe);
  // The build shortens #ffffff to #fff, which Monaco refuses.
  const read = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
  const palette = Object.fromEntries(NAMES.map((name) => [name, read(name)])) as Palette;
  probe.remove();
  return palette;
}
