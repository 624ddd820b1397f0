/** For one import, over all its files once unpacked. A dataset is held in memory whole. */
export const LIMITS = { rows: 3_000_000, bytes: 400_000_000, files: 5000 };
export type Limits = typeof LIMITS;
