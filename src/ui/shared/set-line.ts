import type { ISeriesApi, LineData } from 'lightweight-charts';

/** Even no data in place of none would make the chart go over all its bars. */
export function setLine(line: ISeriesApi<'Line'>, points: LineData[]): void {
  if (points.length > 0 || line.data().length > 0) line.setData(points);
}
