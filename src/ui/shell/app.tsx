import './shell.css';
import { X } from 'lucide-react';
import { type JSX, lazy, Suspense, useEffect, useLayoutEffect } from 'react';
import { PACKED } from '../../../datasets/packed';
import { keepSite } from '../../api/offline';
import { FIRST_RECORDING, recordingsIn } from '../../benchmarks/recordings';
import { Callout } from '../shared/callout';
import { Guard } from '../shared/guard';
import { onDemand } from '../shared/on-demand';
import { hrefOf, useRoute } from '../shared/route';
import { isFirstVisit, useOverlays, usePreferences, useTheme } from '../shared/view';
import { StorageNotices } from '../storage/storage-notices';
import { Workbench } from '../workbench/workbench';
import { NewVersion } from './new-version';
import { TopBar } from './top-bar';
import { usePanelKeys } from './use-panel-keys';

const ModelsDialog = onDemand(async () => (await import('../models/models-dialog')).ModelsDialog);
const RunsScreen = onDemand(async () => (await import('../runs/runs-screen')).RunsScreen);
const LinkScreen = onDemand(async () => (await import('../share/link-screen')).LinkScreen);

const DataScreen = lazy(async () => ({ default: (await import('../data/data-screen')).DataScreen }));

const ClassScreen = lazy(async () => ({ default: (await import('../class/class-screen')).ClassScreen }));

const LabScreen = lazy(async () => ({ default: (await import('../lab/lab-screen')).LabScreen }));

const ExperimentsScreen = lazy(async () => ({
  default: (await import('../experiments/experiments-screen')).ExperimentsScreen,
}));
const CompareScreen = lazy(async () => ({
  default: (await import('../compare/compare-screen')).CompareScreen,
}));

const ForwardScreen = lazy(async () => ({
  default: (await import('../forward/forward-screen')).ForwardScreen,
}));

const BookScreen = lazy(async () => ({ default: (await import('../book/book-screen')).BookScreen }));
const LessonsScreen = lazy(async () => ({
  default: (await import('../lessons/lessons-screen')).LessonsScreen,
}));

// A visit to the bare address picks up where the last one left off. The first opens on a real run.
const hasRecording = recordingsIn(PACKED).some(({ id }) => id === FIRST_RECORDING);
const opening = isFirstVisit && hasRecording ? FIRST_RECORDING : usePreferences.getState().lastRun;
if (!location.hash && opening)
  history.replaceState(null, '', hrefOf({ screen: 'workbench', runId: opening }));

export function App(): JSX.Element {
  const route = useRoute();
  const theme = useTheme();
  const { models, error } = useOverlays();
  const openRun = route.screen === 'workbench' ? (route.runId ?? null) : undefined;

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  useEffect(() => {
    if (openRun !== undefined) usePreferences.setState({ lastRun: openRun });
  }, [openRun]);
  useEffect(keepSite, []);
  usePanelKeys();

  return (
    <div className="app">
      <TopBar route={route} />
      <StorageNotices />
      <main>
        <Guard key={route.screen}>
          {route.screen === 'workbench' && <Workbench runId={route.runId} step={route.step} />}
          {route.screen === 'runs' && <RunsScreen />}
          {route.screen === 'link' && <LinkScreen contents={route.contents} />}
          <Suspense>
            {route.screen === 'class' && <ClassScreen />}
            {route.screen === 'data' && <DataScreen datasetId={route.datasetId} />}
            {route.screen === 'lab' && <LabScreen runId={route.runId} />}
            {route.screen === 'experiments' && <ExperimentsScreen experimentId={route.experimentId} />}
            {route.screen === 'compare' && <CompareScreen selection={route.selection} />}
            {route.screen === 'forward' && <ForwardScreen testId={route.testId} />}
            {route.screen === 'book' && <BookScreen />}
            {route.screen === 'lessons' && <LessonsScreen lessonId={route.lessonId} />}
          </Suspense>
        </Guard>
      </main>
      <NewVersion />
      {models && <ModelsDialog initial={models.connection} />}
      {error && (
        <div className="toast">
          <Callout tone="down">
            <div className="row">
              <p>{error}</p>
              <button
                type="button"
                className="icon-button push"
                aria-label="Dismiss"
                onClick={() => useOverlays.setState({ error: null })}
              >
                <X size={16} />
              </button>
            </div>
          </Callout>
        </div>
      )}
    </div>
  );
}
