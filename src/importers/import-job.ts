import type { Calendar, Dataset } from '../market/dataset';
import { messageOf } from '../text';
import { datasetWithNews, marketWithNews } from './added-news';
import { datasetOf, defaultName, type Market, marketOf } from './assemble';
import type { ArchivePreview } from './benchmarks/archive-job';
import { LIMITS, type Limits } from './limits';
import { type Choices, checkOptions, type ImportOptions } from './options';
import { type FilePreview, openTables, previewOf, readTables } from './read-files';
import { Question, Report, RowReport, someOf } from './report';
import { unpack } from './unpack';

export interface Progress {
  stage: 'Opening' | 'Reading' | 'Checking' | 'Saving';
  /** Of the reading, which takes most of the time. */
  fraction: number;
}

export interface Summary {
  name: string;
  symbols: string[];
  bars: number;
  first: number;
  last: number;
  splits: number;
  dividends: number;
  newsItems: number;
  calendar: Calendar;
  daysPerYear: number;
}

/** What an import would do, as far as it gets. */
export interface Preview {
  files: FilePreview[];
  summary?: Summary;
  /** In place of both, for benchmarks' archives. */
  archives?: ArchivePreview[];
  question?: { about: Question['about']; doubt: string };
  error?: string;
  /** The first few bad rows. */
  faults: string[];
  faultCount: number;
  warnings: string[];
}

function summaryOf({ series, times, news, calendar, daysPerYear }: Market): Summary {
  const symbols = series.map(({ symbol }) => symbol);
  const actions = series.flatMap((one) => one.actions);
  return {
    name: defaultName(symbols),
    symbols,
    bars: series.reduce((sum, { time }) => sum + time.length, 0),
    first: times[0],
    last: times[times.length - 1],
    splits: actions.filter(({ split }) => split !== 1).length,
    dividends: actions.filter(({ dividend }) => dividend > 0).length,
    newsItems: news.length,
    calendar,
    daysPerYear,
  };
}

/** One reading of some files. It stores nothing. */
export class ImportJob {
  readonly #report = new Report();
  readonly #choices: Choices;
  #previews: FilePreview[] = [];

  constructor(
    private readonly files: File[],
    options: ImportOptions = {},
    private readonly onProgress: (progress: Progress) => void = () => {},
    private readonly limits: Limits = LIMITS,
    /** The dataset that the option `addTo` names. */
    private readonly base?: Dataset,
  ) {
    this.#choices = checkOptions(options);
  }

  async dataset(): Promise<{ dataset: Dataset; warnings: string[] }> {
    const market = await this.#market();
    this.#report.check(this.#choices.skipBadRows);
    const names = this.files.map(({ name }) => name).sort();
    return {
      dataset: this.base
        ? datasetWithNews(this.base, market, names, this.#choices, this.#report)
        : datasetOf(market, names, this.#choices, this.#report),
      warnings: this.#report.warnings(),
    };
  }

  async preview(): Promise<Preview> {
    const outcome = await this.#market().then(
      (market) => ({
        summary: { ...summaryOf(market), ...(this.base && { name: `${this.base.name}, with your news` }) },
      }),
      (error) =>
        error instanceof Question
          ? { question: { about: error.about, doubt: error.doubt } }
          : { error: error instanceof RowReport ? undefined : messageOf(error) },
    );
    const { faultCount } = this.#report;
    const faults = this.#choices.skipBadRows ? this.#report.causes : this.#report.faults;
    return { ...outcome, files: this.#previews, faults, faultCount, warnings: this.#report.remarks() };
  }

  async #market(): Promise<Market> {
    const choices = this.#choices;
    const report = this.#report;
    if (this.files.length === 0) throw new Error('There are no files to import.');
    const tables = openTables(await unpack(this.files, this.limits, report), choices, this.limits, report);
    this.#previews = tables.map((table) => previewOf(table, choices));
    const contents = readTables(tables, this.#previews, choices, report, (fraction) =>
      this.onProgress({ stage: 'Reading', fraction }),
    );
    if (this.base) return marketWithNews(this.base, contents, choices, report);
    if (contents.sheets.length === 0) {
      report.check(false);
      const names = this.files.map(({ name }) => name);
      throw new Error(
        `There are no prices in ${someOf(names)}. News, splits and dividends are imported together with the prices that they belong to. News can also be added to a dataset that is here (the option addTo).`,
      );
    }
    this.onProgress({ stage: 'Checking', fraction: 1 });
    return marketOf(contents, choices, report);
  }
}
