/** The same direction at length 1, or null when the values have none. */
export function unitVector(values: ArrayLike<number>): Float32Array | null {
  const vector = new Float32Array(values);
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += (vector[i] ?? 0) ** 2;
  const length = Math.sqrt(squares);
  if (length === 0 || !Number.isFinite(length)) return null;
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] ?? 0) / length;
  return vector;
}
