import { readFileSync, rmSync } from 'node:fs';
import { archiveUrl, SOURCES, type SourceId } from '../../src/benchmarks/sources';
import { messageOf } from '../../src/text';
import { type Converted, packsOf, writeWhole } from './cache';
import { download } from './download';
import { downloadPath, findArchive, type Places, SOURCE_IDS } from './places';

interface Manner {
  mayDownload: boolean;
  say(line: string): void;
}

interface Obtained {
  name: string;
  zip: Uint8Array;
  isNew: boolean;
}

async function obtain(id: SourceId, places: Places, { mayDownload, say }: Manner): Promise<Obtained> {
  const path = findArchive(id, places);
  if (path) return { name: path, zip: readFileSync(path), isNew: false };
  if (places.only) throw new Error(`TAPEBENCH_UPSTREAM is ${places.only}, which has no ${id}.zip.`);
  if (!mayDownload)
    throw new Error('its archive is not on this machine, and a test build downloads nothing.');
  const url = archiveUrl(SOURCES[id], places.host);
  const zip = await download(url, places.patienceMs, () =>
    say(`Downloading ${SOURCES[id].name}'s data, once. TAPEBENCH_UPSTREAM=none builds without it.`),
  );
  return { name: url, zip, isNew: true };
}

/** Only an archive that converts is kept. */
async function convert(id: SourceId, { name, zip, isNew }: Obtained, places: Places): Promise<Converted> {
  const kept = downloadPath(id, places);
  const converted = await packsOf(id, name, zip, places).catch((error) => {
    if (name === kept) rmSync(kept, { force: true });
    throw error;
  });
  if (isNew) writeWhole(kept, zip);
  return converted;
}

/** The packs of every archive that can be had. Each of the others costs one line, and never the build. */
export async function gatherPacks(places: Places, manner: Manner): Promise<Converted[]> {
  if (places.only === 'none') return [];
  // Converting holds up the event loop, which a download in progress would take for silence.
  const outcomes = await Promise.allSettled(SOURCE_IDS.map((id) => obtain(id, places, manner)));
  const gathered: Converted[] = [];
  for (const [index, id] of SOURCE_IDS.entries()) {
    const outcome = outcomes[index];
    try {
      if (outcome.status === 'rejected') throw outcome.reason;
      gathered.push(await convert(id, outcome.value, places));
    } catch (error) {
      manner.say(`Building without ${SOURCES[id].name}: ${messageOf(error)}`);
    }
  }
  return gathered;
}
