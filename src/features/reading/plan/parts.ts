import { bytesIn } from "../../../core/ports/bytes";
import type { SourcePassage } from "./open-source";

/** About five pages. Given more, a model lists fewer of their concepts. */
export const PART_BYTES = 14_000;

/** Parts of about one size, none of them larger than `most` bytes unless one passage is. */
export function inParts(passages: readonly SourcePassage[], most: number): SourcePassage[][] {
  const sizes = passages.map(({ text }) => bytesIn(text));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const even = total / Math.ceil(total / most);
  const parts: SourcePassage[][] = [];
  let filled = Infinity;
  for (const [at, passage] of passages.entries()) {
    const size = sizes[at] ?? 0;
    if (filled >= even || filled + size > most) {
      parts.push([]);
      filled = 0;
    }
    parts.at(-1)?.push(passage);
    filled += size;
  }
  return parts;
}
