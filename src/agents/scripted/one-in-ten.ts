// Chooses each place of a list with a chance of one in ten. One draw decides for all that are passed over.

const UNCHOSEN = 1 - 0.1;
const BANDS = 1024;

/** For each band of luck: the places that all of it passes over, and the luck below which one more is. */
const PASSED = new Uint8Array(BANDS);
const NEXT_ODDS = new Float64Array(BANDS);
for (let band = BANDS - 1, passed = 0, odds = UNCHOSEN; band >= 0; band--) {
  for (; (band + 1) / BANDS < odds; odds *= UNCHOSEN) passed++;
  PASSED[band] = passed;
  NEXT_ODDS[band] = odds;
}

/** The first chosen place from `first` on, which is `end` or more if there is none. `luck` is in [0, 1). */
export function nextChosen(first: number, end: number, luck: number): number {
  const band = Math.floor(luck * BANDS);
  let place = first + PASSED[band];
  for (let odds = NEXT_ODDS[band]; luck < odds && place < end; odds *= UNCHOSEN) place++;
  return place;
}
