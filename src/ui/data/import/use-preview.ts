import { useEffect, useState } from 'react';
import { previewImport } from '../../../api/imports';
import type { Preview, Progress } from '../../../importers/import-job';
import type { ImportOptions } from '../../../importers/options';
import { messageOf } from '../../../text';
import { useSettled } from '../../shared/queries';

export const OPENING: Progress = { stage: 'Opening', fraction: 0 };

/** The last preview, and the progress of a newer one while it is out of date. */
export function usePreview(
  files: File[],
  options: ImportOptions,
): { preview?: Preview; progress?: Progress } {
  // Neither changes how the files are read.
  const { name: _name, skipBadRows: _skip, ...reading } = options;
  const wanted = JSON.stringify(reading);
  const key = useSettled(wanted);
  const [done, setDone] = useState<{ key: string; preview: Preview }>();
  const [progress, setProgress] = useState(OPENING);

  useEffect(() => {
    const stop = new AbortController();
    setProgress(OPENING);
    previewImport(files, JSON.parse(key), { signal: stop.signal, onProgress: setProgress })
      .catch(
        (error): Preview => ({ files: [], error: messageOf(error), faults: [], faultCount: 0, warnings: [] }),
      )
      .then((preview) => stop.signal.aborted || setDone({ key, preview }));
    return () => stop.abort();
  }, [files, key]);

  return { preview: done?.preview, progress: done?.key === wanted ? undefined : progress };
}
