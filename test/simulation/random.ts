/** A linear congruential generator: the same seed gives the same run. */
export function randomFrom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  const below = (limit: number) =>
    Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  return { below, pick: <T>(items: readonly T[]): T | undefined => items[below(items.length)] };
}
