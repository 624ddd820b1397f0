import './data.css';
import { Dices, Upload } from 'lucide-react';
import { type JSX, lazy, Suspense, useState } from 'react';
import { Callout } from '../shared/callout';
import { FileButton } from '../shared/file-button';
import { useDatasets } from '../shared/queries';
import { navigate } from '../shared/route';
import { DatasetDetail } from './dataset-detail';
import { DatasetList, StorageUsed } from './dataset-list';
import { useFileDrop } from './file-drop';
import { GenerateDialog } from './generate-dialog';

const ImportDialog = lazy(async () => ({ default: (await import('./import/import-dialog')).ImportDialog }));

export function DataScreen({ datasetId }: { datasetId?: string }): JSX.Element {
  const { data: datasets = [], error } = useDatasets();
  const [generating, setGenerating] = useState(false);
  const [files, setFiles] = useState<File[]>([]);
  const shownId = datasetId ?? datasets[0]?.id;
  const inDialog = generating || files.length > 0;
  const dragging = useFileDrop((dropped) => {
    if (!inDialog) setFiles(dropped);
  });

  const closeDialogs = (): void => {
    setGenerating(false);
    setFiles([]);
  };
  const show = (id: string): void => {
    closeDialogs();
    navigate({ screen: 'data', datasetId: id });
  };

  return (
    <div className="data">
      <div className="panel">
        <div className="panel-head">
          <h2>Datasets</h2>
          <button type="button" className="button push" onClick={() => setGenerating(true)}>
            <Dices size={14} /> Generate
          </button>
          <FileButton multiple label="Files to import" onFiles={setFiles}>
            <Upload size={14} /> Import
          </FileButton>
        </div>
        {error && <Callout tone="down">The datasets could not be read: {error.message}</Callout>}
        <DatasetList datasets={datasets} shownId={shownId} />
        <StorageUsed datasets={datasets} />
      </div>
      {shownId && (
        <DatasetDetail key={shownId} id={shownId} listed={datasets.find(({ id }) => id === shownId)} />
      )}
      {dragging && !inDialog && <p className="data-drop">Drop files to import them</p>}
      {generating && <GenerateDialog onClose={closeDialogs} onGenerated={show} />}
      <Suspense>
        {files.length > 0 && <ImportDialog files={files} onClose={closeDialogs} onImported={show} />}
      </Suspense>
    </div>
  );
}
