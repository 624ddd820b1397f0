import { HOURS, type VenueId } from '../market/hours';

// Apart from the generator, so that the page can list generated markets without loading it.

/** What every generated market says of itself. */
export function labelsOf(venue: VenueId): {
  origin: 'generated';
  source: string;
  licence: string;
  notes: string[];
} {
  return {
    origin: 'generated',
    source: "Tapebench's generator, version 1",
    licence: 'MIT, like Tapebench itself',
    notes: [
      'Prices, names, news and dates are invented, so no model can have memorised them.',
      'Trends are strong and news is priced in slowly, by design. A profit here says little about real markets.',
      ...(HOURS[venue].sessions ? ['The market shuts on about nine weekdays a year, to leave 252.'] : []),
      ...(venue === 'cn-a-shares'
        ? ['Prices stay within 10% of the previous close, and can lock there.']
        : []),
    ],
  };
}
