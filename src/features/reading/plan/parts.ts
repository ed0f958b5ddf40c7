import type { Razor } from "../../../core/engine/razor";

export const SOURCE_READING = "SourceReading";

/** About five pages. Given more, a model lists fewer of their concepts. */
export const PART_BYTES = 14_000;

/** The most text that one call is shown. */
export const partBytes = ({ providers }: Razor): number =>
  Math.min(PART_BYTES, providers.profileFor(SOURCE_READING).contextTokens);

/** Parts of about one size, none of them larger than `most` unless one item is. */
export function inParts<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  most: number,
): Item[][] {
  const sizes = items.map(sizeOf);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const even = total / Math.ceil(total / most);
  const parts: Item[][] = [];
  let filled = Infinity;
  for (const [at, item] of items.entries()) {
    const size = sizes[at] ?? 0;
    if (filled >= even || filled + size > most) {
      parts.push([]);
      filled = 0;
    }
    parts.at(-1)?.push(item);
    filled += size;
  }
  return parts;
}
