/** A byte for each number, in base64. Only the direction is kept, which is all that a cosine needs. */
export function packVector(vector: number[]): string {
  if (!vector.every(Number.isFinite)) throw new Error('A vector must hold only finite numbers.');
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return btoa(vector.map((value) => String.fromCharCode(Math.round((value / largest) * 127) & 255)).join(''));
}

const signedAt = (bytes: string, at: number): number => (bytes.charCodeAt(at) << 24) >> 24;

/** To six places, as on the tape. A vector of zeros is like no other. */
export function cosineOfPacked(a: string, b: string): number {
  const [left, right] = [atob(a), atob(b)];
  if (left.length !== right.length) {
    throw new Error(
      `Vectors of ${left.length} and ${right.length} numbers cannot be compared: they come from different embedding models.`,
    );
  }
  let product = 0;
  let leftSquares = 0;
  let rightSquares = 0;
  for (let at = 0; at < left.length; at++) {
    const x = signedAt(left, at);
    const y = signedAt(right, at);
    product += x * y;
    leftSquares += x * x;
    rightSquares += y * y;
  }
  return Math.round((product / Math.sqrt(leftSquares * rightSquares)) * 1e6) / 1e6 || 0;
}
