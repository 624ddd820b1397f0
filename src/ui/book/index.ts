export { BENCH_CONTROLS, type BenchControlName, BenchControls } from './bench-controls';
export { BENCH_PANELS, type BenchPanelName, BenchView } from './bench-view';
export { useBench } from './use-bench';
