import type { Razor } from "../../core/engine/razor";
import { modelWroteIn } from "../../core/engine/vault-passages";
import { GAP } from "../../core/evidence/quotable-text";
import type { Quotable } from "../../core/evidence/quoting";
import { runsOf } from "../../core/notes/blocks";
import { withLf } from "../../core/notes/line-ends";
import type { TypeRegistry } from "../../core/notes/types/registry";
import { bytesIn } from "../../core/ports/bytes";
import { passagesOf } from "../../core/search/passages";
import { textRanker } from "../../core/search/rank-texts";
import { excerptIn, readSource, type Source } from "./sources";

/** Of the sources, for a name or a definition. */
export const SOURCE_GLIMPSE = 6_000;

/** Of the sources, for a body or a revision: about two fifths of the model's context, and at most some twenty pages. */
export const sourceBytes = ({ providers }: Razor, taskType: string): number =>
  Math.min(60_000, 1.5 * providers.profileFor(taskType).contextTokens);

/** A passage's label, tags and origin. */
const FRAME_BYTES = 120;

function passagesIn(types: TypeRegistry, { path, excerpt }: Source, note: string): Quotable[] {
  const isHearsay = modelWroteIn(types, path, note);
  const all = passagesOf(path, note).map((one) => ({ ...one, isHearsay: isHearsay(one.start) }));
  if (!excerpt) return all;
  const text = withLf(excerptIn(note, excerpt));
  const first = text.split("\n", 1)[0] ?? "";
  const home = all.find((one) => one.text.includes(first));
  return [{ path, heading: home?.heading ?? null, page: null, isHearsay: home?.isHearsay, text }];
}

/** A citation leads to a heading or a page, so what it covers is shown as one passage. */
export const bySection = (passages: readonly Quotable[]): Quotable[] =>
  runsOf(passages, ({ path, heading, page, isHearsay }) =>
    JSON.stringify([path, heading, page, isHearsay]),
  ).map((run) => ({ ...run[0], text: run.map(({ text }) => text).join("\n\n") }));

/** The sources' passages in order: all of them or, if they take more than `bytes`, those that bear most on `words`. */
export async function sourcePassages(
  { catalog, types }: Razor,
  sources: readonly Source[],
  words: readonly string[],
  bytes: number,
): Promise<Quotable[]> {
  const registry = await types.load();
  const all: Quotable[] = [];
  for (const source of sources)
    for (const passage of passagesIn(registry, source, await readSource(catalog, source)))
      all.push(passage);
  const sizes = all.map(({ text }) => bytesIn(text) + FRAME_BYTES);
  if (sizes.reduce((sum, size) => sum + size, 0) <= bytes) return bySection(all);

  const scores = textRanker(all.map(({ heading, text }) => `${heading ?? ""}\n${text}`))(
    words.join("\n"),
  );
  // What follows a passage on the subject often goes on about it without naming it.
  const worth = scores.map(
    (score, at) => score + Math.max(scores[at - 1] ?? 0, scores[at + 1] ?? 0) / 2,
  );
  const chosen = new Set<number>();
  let room = bytes;
  for (const at of [...all.keys()].sort((a, b) => (worth[b] ?? 0) - (worth[a] ?? 0))) {
    const size = sizes[at] ?? 0;
    if (size > room && chosen.size > 0) continue;
    chosen.add(at);
    room -= size;
  }
  return bySection(
    all.flatMap((passage, at) => {
      if (!chosen.has(at)) return [];
      return at === 0 || chosen.has(at - 1)
        ? passage
        : { ...passage, text: `${GAP}\n\n${passage.text}` };
    }),
  );
}
