import { create } from 'zustand';
import { type BenchSetup, benchSetupSchema } from '../../lab/bench-setup';

export const useBenchSetup = create<BenchSetup>(() => benchSetupSchema.parse({}));
