export const SPECIALISTS = ['trading', 'news', 'coder', 'analyst', 'critic'] as const;
export type Specialist = (typeof SPECIALISTS)[number];

const TITLES: Record<string, string> = {
  manager: 'Manager',
  trading: 'Trading',
  news: 'News',
  coder: 'Coder',
  analyst: 'Analyst',
  critic: 'Critic',
  executor: 'Executor',
};

export const titleOf = (role: string): string => TITLES[role] ?? role;
