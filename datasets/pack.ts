import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import { assembleDataset, type Dataset, type Series } from '../src/market/dataset';

const FORMAT = 'tapebench-pack';
const VERSION = 1;

type Plain = { [Key in keyof Series]: Series[Key] extends Float64Array ? number[] : Series[Key] };

interface Pack {
  format: string;
  version: number;
  /** Its `source` and `licence` are the credit. */
  dataset: Omit<Dataset, 'times' | 'series' | 'index'> & { series: Plain[]; index?: Plain };
}

function typed({ time, open, high, low, close, volume, ...rest }: Plain): Series {
  const column = (values: number[]): Float64Array => Float64Array.from(values);
  return {
    ...rest,
    time: column(time),
    open: column(open),
    high: column(high),
    low: column(low),
    close: column(close),
    volume: column(volume),
  };
}

/** Gzipped JSON. The same dataset always gives the same bytes. */
export function writePack({ times: _times, ...dataset }: Dataset): Uint8Array {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, dataset }, (_, value) =>
    value instanceof Float64Array ? [...value] : value,
  );
  return gzipSync(strToU8(text), { level: 9, mtime: 0 });
}

export function readPack(name: string, bytes: Uint8Array): Dataset {
  const damaged = new Error(`The file of "${name}" is damaged or incomplete. Reload the page.`);
  let pack: Pack | null;
  try {
    pack = JSON.parse(strFromU8(gunzipSync(bytes)));
  } catch {
    throw damaged;
  }
  if (pack?.format !== FORMAT) throw damaged;
  if (pack.version !== VERSION)
    throw new Error(
      `The file of "${name}" is in format ${pack.version}, and this page reads ${VERSION}. Reload the page.`,
    );
  const { hash, series, news, index, ...info } = pack.dataset;
  const dataset = assembleDataset(info, series.map(typed), news, index && { index: typed(index) });
  if (dataset.hash !== hash) throw damaged;
  return dataset;
}
