import { decompress } from 'fzstd';
import { parquetReadObjects } from 'hyparquet';
import type { Bar } from '../../../market/dataset';
import { z } from '../../../schema';
import { messageOf } from '../../../text';
import type { Archive } from '../archive';
import { price } from '../benchmark-dataset';

/** A file holds one row, in about 4 kB. */
const MOST_PAGE_BYTES = 100_000;

const compressors = {
  ZSTD(page: Uint8Array, size: number): Uint8Array {
    if (size > MOST_PAGE_BYTES) throw new Error('a page is far too large for one bar');
    return decompress(page, new Uint8Array(size));
  },
};

/** Where a day's figure was whole, its column is int64. */
const wide = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess((value) => (typeof value === 'bigint' ? Number(value) : value), schema);

const rowsSchema = z.tuple([
  z.object({
    date: z.date(),
    open: wide(price),
    high: wide(price),
    low: wide(price),
    close: wide(price),
    volume: wide(z.number().nonnegative()),
  }),
]);

export async function readBars(archive: Archive, symbol: string): Promise<Bar[]> {
  const folder = `storage/parquet/${symbol}/day/`;
  const bars: Bar[] = [];
  for (const path of archive.list(folder)) {
    const file = new Uint8Array(archive.bytes(path)).buffer;
    const rows = await parquetReadObjects({ file, compressors, rowEnd: 2 }).catch((error) => {
      throw archive.fault(path, `cannot be read as Parquet (${messageOf(error)})`);
    });
    const [{ date, ...bar }] = archive.check(path, rows, rowsSchema);
    const time = date.getTime();
    if (time !== Date.parse(path.slice(folder.length, -'.parquet'.length)))
      throw archive.fault(path, 'holds the bar of another day');
    bars.push({ time, ...bar });
  }
  if (bars.length === 0) throw archive.fault(folder, 'is missing');
  return bars;
}
