const LARGEST_BYTE = 127;

/**
 * A vector's direction in one byte a component, scaled so that the largest fills its byte. Cosines
 * move by about 0.0002. A vector with no direction (zero, or not finite) becomes all zeros, which
 * resembles nothing.
 */
export function quantize(vector: Float32Array): Int8Array {
  let largest = 0;
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at] ?? 0));
  const bytes = new Int8Array(vector.length);
  if (largest === 0 || !Number.isFinite(largest)) return bytes;
  const scale = LARGEST_BYTE / largest;
  for (let at = 0; at < vector.length; at++) {
    bytes[at] = Math.floor((vector[at] ?? 0) * scale + 0.5);
  }
  return bytes;
}
