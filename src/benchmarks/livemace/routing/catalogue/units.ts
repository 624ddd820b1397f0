// Each factor is the definition of its unit.
import { z } from '../../../../schema';
import { type Entry, entry, need, type Relevance, real, toPlaces } from './entry';

const INCH = 0.0254;
const FOOT = 12 * INCH;
const MILE = 5280 * FOOT;
const POUND = 0.45359237;
const GRAVITY = 9.80665;
const POUND_FORCE = POUND * GRAVITY;
const GALLON = 3.785411784;

const QUANTITIES: [quantity: string, Relevance, sizes: Record<string, number>][] = [
  [
    'mass',
    1,
    { kilogram: 1, gram: 0.001, tonne: 1000, pound: POUND, ounce: POUND / 16, troy_ounce: 0.0311034768 },
  ],
  [
    'volume',
    1,
    {
      litre: 1,
      millilitre: 0.001,
      cubic_metre: 1000,
      us_gallon: GALLON,
      imperial_gallon: 4.54609,
      oil_barrel: 42 * GALLON,
    },
  ],
  ['duration', 1, { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 }],
  ['energy', 1, { joule: 1, kilocalorie: 4184, kilowatt_hour: 3.6e6, btu: 1055.05585262 }],
  [
    'length',
    0,
    {
      metre: 1,
      centimetre: 0.01,
      kilometre: 1000,
      inch: INCH,
      foot: FOOT,
      yard: 3 * FOOT,
      mile: MILE,
      nautical_mile: 1852,
    },
  ],
  [
    'area',
    0,
    {
      square_metre: 1,
      hectare: 1e4,
      square_foot: FOOT * FOOT,
      acre: 43_560 * FOOT * FOOT,
      square_mile: MILE * MILE,
    },
  ],
  [
    'speed',
    0,
    { metre_per_second: 1, kilometre_per_hour: 1 / 3.6, mile_per_hour: MILE / 3600, knot: 1852 / 3600 },
  ],
  [
    'pressure',
    0,
    { pascal: 1, bar: 1e5, atmosphere: 101_325, torr: 101_325 / 760, psi: POUND_FORCE / INCH / INCH },
  ],
  [
    'power',
    0,
    { watt: 1, kilowatt: 1000, horsepower: 550 * FOOT * POUND_FORCE, metric_horsepower: 75 * GRAVITY },
  ],
  ['force', 0, { newton: 1, dyne: 1e-5, kilogram_force: GRAVITY, pound_force: POUND_FORCE }],
  ['angle', 0, { degree: 1, arcminute: 1 / 60, radian: 180 / Math.PI, gradian: 0.9, turn: 360 }],
  [
    'data_size',
    0,
    {
      byte: 1,
      bit: 1 / 8,
      kilobyte: 1e3,
      megabyte: 1e6,
      gigabyte: 1e9,
      kibibyte: 1024,
      mebibyte: 1_048_576,
      gibibyte: 1_073_741_824,
    },
  ],
];

/** Degrees to a kelvin, and the reading at absolute zero. */
const SCALES = { kelvin: [1, 0], celsius: [1, -273.15], fahrenheit: [1.8, -459.67] };
const scale = z.enum(['kelvin', 'celsius', 'fahrenheit']);

export const units = (): Entry[] => [
  ...QUANTITIES.map(([quantity, relevance, sizes]) => {
    const unit = z.enum(Object.keys(sizes));
    const about = `Converts between units of ${quantity.replace('_', ' ')}.`;
    return entry(
      `convert_${quantity}`,
      relevance,
      about,
      { value: real, from: unit, to: unit },
      ({ value, from, to }) => (value * sizes[from]) / sizes[to],
    );
  }),
  entry(
    'convert_temperature',
    0,
    'Converts between temperature scales.',
    { value: real, from: scale, to: scale },
    ({ value, from, to }) => {
      const kelvin = (value - SCALES[from][1]) / SCALES[from][0];
      need(kelvin >= 0, 'That is below absolute zero.');
      return toPlaces(kelvin * SCALES[to][0] + SCALES[to][1], 9);
    },
  ),
];
