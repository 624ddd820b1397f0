// Apart from the plans, so that the page can name them without loading the simulation.
export const PARTS = ['fees', 'spread', 'depth', 'impact', 'drift'] as const;
export type Part = (typeof PARTS)[number];
