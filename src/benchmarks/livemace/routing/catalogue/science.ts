import { z } from '../../../../schema';
import { between, type Entry, entry, need, positive, real, sum, toPlaces, whole } from './entry';

const EARTH_KM = 6371.0088;
const NOTES = ['c', 'c#', 'd', 'd#', 'e', 'f', 'f#', 'g', 'g#', 'a', 'a#', 'b'] as const;

const place = z.object({ latitude: between(-90, 90), longitude: between(-180, 180) });
const vector = z.array(real).length(3);
const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const haversine = (degrees: number): number => Math.sin(radians(degrees) / 2) ** 2;

function determinant(rows: number[][]): number {
  if (rows.length === 0) return 1;
  const minor = (column: number): number[][] => rows.slice(1).map((row) => row.toSpliced(column, 1));
  return sum(rows[0].map((value, column) => (column % 2 ? -value : value) * determinant(minor(column))));
}

export const science = (): Entry[] => [
  entry(
    'circle_measures',
    0,
    'The area and circumference of a circle.',
    { radius: positive },
    ({ radius }) => ({ area: Math.PI * radius * radius, circumference: 2 * Math.PI * radius }),
  ),
  entry(
    'triangle_area',
    0,
    "A triangle's area from its three sides.",
    { a: positive, b: positive, c: positive },
    ({ a, b, c }) => {
      const half = (a + b + c) / 2;
      need(half > Math.max(a, b, c), 'These sides make no triangle.');
      return Math.sqrt(half * (half - a) * (half - b) * (half - c));
    },
  ),
  entry(
    'polygon_area',
    0,
    'The area within corners that are given in order, of a polygon that does not cross itself.',
    {
      corners: z
        .array(z.object({ x: real, y: real }))
        .min(3)
        .max(200),
    },
    ({ corners }) =>
      Math.abs(
        sum(
          corners.map(
            ({ x, y }, at) =>
              x * corners[(at + 1) % corners.length].y - y * corners[(at + 1) % corners.length].x,
          ),
        ),
      ) / 2,
  ),
  entry(
    'solve_quadratic',
    0,
    'The real roots of a x^2 + b x + c.',
    { a: real, b: real, c: real },
    ({ a, b, c }) => {
      need(a !== 0, 'With a of 0 it is no quadratic.');
      const discriminant = b * b - 4 * a * c;
      if (discriminant <= 0) return discriminant < 0 ? [] : [-b / (2 * a)];
      // This form loses no digits when one root is far smaller than the other.
      const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(discriminant)) / 2;
      return [q / a, c / q].sort((x, y) => x - y);
    },
  ),
  entry(
    'matrix_determinant',
    0,
    'The determinant of a square matrix of up to six rows.',
    { rows: z.array(z.array(real).max(6)).min(1).max(6) },
    ({ rows }) => {
      need(
        rows.every(({ length }) => length === rows.length),
        'The matrix is not square.',
      );
      return determinant(rows);
    },
  ),
  entry(
    'vector_products',
    0,
    'The dot and cross products of two vectors in space.',
    { a: vector, b: vector },
    ({ a, b }) => ({
      dot: sum(a.map((part, axis) => part * b[axis])),
      cross: a.map(
        (_, axis) => a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3],
      ),
    }),
  ),
  entry(
    'great_circle_distance',
    0,
    'The kilometres between two places, on a spherical Earth.',
    { from: place, to: place },
    ({ from, to }) => {
      const across =
        Math.cos(radians(from.latitude)) *
        Math.cos(radians(to.latitude)) *
        haversine(to.longitude - from.longitude);
      return toPlaces(
        2 * EARTH_KM * Math.asin(Math.sqrt(Math.min(1, haversine(to.latitude - from.latitude) + across))),
        2,
      );
    },
  ),
  entry(
    'body_mass_index',
    0,
    "A person's body mass index.",
    { kilograms: positive, metres: positive },
    ({ kilograms, metres }) => kilograms / metres / metres,
  ),
  entry(
    'wind_chill',
    0,
    'How cold a given temperature feels in a given wind, by the North American index.',
    { celsius: between(-80, 10), kilometres_an_hour: between(5, 200) },
    ({ celsius, kilometres_an_hour }) =>
      toPlaces(13.12 + 0.6215 * celsius + (0.3965 * celsius - 11.37) * kilometres_an_hour ** 0.16, 1),
  ),
  entry(
    'parallel_resistance',
    0,
    'The resistance of resistors in parallel.',
    { ohms: z.array(positive).min(2).max(100) },
    ({ ohms }) => 1 / sum(ohms.map((one) => 1 / one)),
  ),
  entry(
    'radioactive_decay',
    0,
    'What is left of an amount after a time, given its half-life.',
    { amount: positive, half_life: positive, time: between(0, 1e15) },
    ({ amount, half_life, time }) => amount * 0.5 ** (time / half_life),
  ),
  entry(
    'note_frequency',
    0,
    "A musical note's pitch in hertz, in equal temperament with the a of octave 4 at 440.",
    { note: z.enum(NOTES), octave: whole(0, 9) },
    ({ note, octave }) => toPlaces(440 * 2 ** (octave - 4 + (NOTES.indexOf(note) - 9) / 12), 3),
  ),
];
