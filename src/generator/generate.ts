import { VENUES } from '../exchange/venue';
import { assembleDataset, type Dataset, type DatasetInfo } from '../market/dataset';
import { isoDate } from '../market/time';
import { counted } from '../text';
import { seriesFor } from './bars';
import { climateOf, type World } from './climate';
import { companiesOf } from './companies';
import { labelsOf } from './labels';
import { laidOutForLiveMace } from './livemace';
import { releasesOf } from './news';
import { checkRecipe, idOf, REGIME_NAMES, type RecipeInput, recipeOf } from './recipe';
import { spellsOf } from './spells';
import { timetableOf } from './timetable';
import { windowsOf } from './windows';

function infoOf(world: World, symbols: string[]): DatasetInfo {
  const { seed, venue, interval, days, regime, correlation, news } = world.recipe;
  const { times, calendar } = world.timetable;
  const { notes, ...labels } = labelsOf(venue);
  const mood = regime === 'mixed' ? 'Mixed market' : REGIME_NAMES[regime];
  return {
    ...labels,
    id: idOf(world.recipe),
    name: `${mood}, seed ${seed} (${VENUES[venue].name}, ${counted(days, 'day')} of ${interval} bars)`,
    venue,
    symbols,
    first: isoDate(times[0]),
    last: isoDate(times[times.length - 1]),
    calendar,
    notes: [
      ...notes,
      `Made from seed ${seed}: ${counted(symbols.length, 'symbol')}, correlation ${correlation}, news ${news}.`,
    ],
    windows: windowsOf(world),
  };
}

/** The same recipe gives the same bars and news, bit for bit, wherever it runs. */
export function generate(input: RecipeInput): Dataset {
  const recipe = checkRecipe(input);
  const timetable = timetableOf(recipe);
  const spells = spellsOf(recipe);
  const world = { recipe, timetable, spells, climate: climateOf(recipe, timetable, spells) };

  const companies = companiesOf(recipe);
  const macro = releasesOf(world);
  const own = companies.map((company) => releasesOf(world, company));
  const series = companies.map((company, index) => seriesFor(world, company, [...macro, ...own[index]]));
  const news = [...macro, ...own.flat()].map(({ item }) => item).sort((a, b) => a.time - b.time);
  const symbols = series.map(({ symbol }) => symbol);
  return assembleDataset(infoOf(world, symbols), series, news);
}

export function generateFromId(id: string): Dataset {
  const own = id.replace(/^livemace-/, '');
  const dataset = generate(recipeOf(own));
  return own === id ? dataset : laidOutForLiveMace(dataset);
}
