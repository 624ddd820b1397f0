import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { engine } from '../../api/worker';
import { MINUTE_MS } from '../../market/time';
import type { ChartRequest } from '../../survey/chart-bars';
import type { Survey } from '../../survey/coverage';
import { NEWS_PER_PAGE } from '../../survey/news-page';
import { Badge, Callout } from '../shared/callout';
import { CsvButton } from '../shared/export-buttons';
import { barTimeText, returnText, toneOf } from '../shared/format';
import { Empty, Listing, Pager } from './listing';

/** Follows the chart's symbol and dates. */
export function NewsTable({ survey, view }: { survey: Survey; view: ChartRequest }): JSX.Element {
  const { id, origin, venue } = survey.info;
  const [revealed, setRevealed] = useState(false);
  const [turned, setTurned] = useState({ view, page: 0 });
  const page = turned.view === view ? turned.page : 0;
  const { data, error } = useQuery({
    queryKey: ['dataset', id, 'news', view, page],
    queryFn: () => engine.newsPage(id, { ...view, page }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (error) return <Callout tone="down">{error.message}</Callout>;
  if (survey.newsItems === 0) return <Empty>It has no news.</Empty>;
  return (
    <>
      <div className="row small">
        <span className="muted clip">{view.symbol} and the whole market, on the chart's dates</span>
        <span className="push" />
        {origin === 'generated' && (
          <label className="row data-reveal">
            <input
              type="checkbox"
              checked={revealed}
              onChange={({ target }) => setRevealed(target.checked)}
            />
            Reveal the noise
          </label>
        )}
        <CsvButton
          title={`News of ${view.symbol}, page ${page + 1}`}
          rows={() => [
            ['Published', 'Headline', 'Summary', 'Kind'],
            ...(data?.items ?? []).map(({ time, headline, summary, kind }) => [
              new Date(time).toISOString(),
              headline,
              summary,
              kind,
            ]),
          ]}
        />
        <Pager
          page={page}
          size={NEWS_PER_PAGE}
          count={data?.count ?? 0}
          onTurn={(to) => setTurned({ view, page: to })}
        />
      </div>
      {data?.count === 0 ? (
        <Empty>Nothing was published on {view.symbol} on these dates.</Empty>
      ) : (
        <Listing
          className="data-news"
          columns={['Published', 'Headline', 'Kind', ...(revealed ? ['Effect'] : [])]}
        >
          {data?.items.map(({ time, kind, headline, summary, effect = 0 }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: imported items can be alike in every field
            <tr key={index}>
              <td className="muted">{barTimeText(time, MINUTE_MS, venue)}</td>
              <td>
                {headline}
                <p className="muted small">{summary}</p>
              </td>
              <td>
                <Badge>{kind}</Badge>
              </td>
              {revealed && (
                <td className={toneOf(effect) || 'muted'}>{effect === 0 ? 'noise' : returnText(effect)}</td>
              )}
            </tr>
          ))}
        </Listing>
      )}
    </>
  );
}
