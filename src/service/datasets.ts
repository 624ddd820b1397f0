import { installDataset, viewDataset } from '../storage/datasets';
import { type ChartBars, type ChartRequest, chartBarsOf } from '../survey/chart-bars';
import { type Survey, surveyOf } from '../survey/coverage';
import { type NewsPage, type NewsRequest, newsPageOf } from '../survey/news-page';

/** What the Data screen shows, worked out here so that the bars never cross to the page. */
export const datasetViews = {
  survey: async (id: string): Promise<Survey> => surveyOf(await viewDataset(id)),
  chartBars: async (id: string, request: ChartRequest): Promise<ChartBars> =>
    chartBarsOf(await viewDataset(id), request),
  newsPage: async (id: string, request: NewsRequest): Promise<NewsPage> =>
    newsPageOf(await viewDataset(id), request),
};

/** Makes and stores a custom market. */
export async function generateDataset(recipe: unknown): Promise<{ id: string }> {
  const { checkRecipe, idOf } = await import('../generator/recipe');
  const id = idOf(checkRecipe(recipe));
  await installDataset(id);
  return { id };
}
