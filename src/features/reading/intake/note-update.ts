import { diffArrays } from "diff";
import * as z from "zod";
import { blocksOf, runsOf } from "../../../core/notes/blocks";
import { readFrontmatter, setProperties } from "../../../core/notes/frontmatter";
import { inLineEndsOf, withLf } from "../../../core/notes/line-ends";
import { SOURCE_VERSION } from "../../../core/notes/source-note";
import { applySplices, insert, spanOf, type Range, type Splice } from "../../../core/notes/splices";
import type { Format, JsonStore } from "../../../core/storage/json-store";
import { markIn, RETRIEVED, wordingKey } from "./source-note";

/** A whole heading, paragraph, list, table, quote or piece of code. */
type Unit = Range & Readonly<{ key: number; text: string; isHeading: boolean }>;

/** Diffing is quadratic in the number of changes. Past this many, the whole text counts as new. */
const MOST_CHANGES = 1_000;

const keysFormat: Format<{ keys: number[] }> = {
  name: "source-blocks",
  version: 1,
  schema: z.object({ keys: z.array(z.number()) }),
};

const keysPath = (version = ""): string => `data/sources/${version.replace(/[^\w-]/g, "")}.json`;

function unitsOf(note: string): Unit[] {
  const blocks = blocksOf(note).filter(({ kind }) => kind !== "properties");
  return runsOf(blocks, ({ top }) => top).map((run) => {
    const range = spanOf(run);
    const text = note.slice(range.start, range.end);
    return { ...range, text, key: wordingKey(text), isHeading: run[0].heading !== null };
  });
}

function changesBetween(before: number[], after: number[]): Record<"left" | "came", Set<number>> {
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGES }) ?? [];
  const keysThatAre = (changed: "added" | "removed"): Set<number> =>
    new Set(parts.flatMap((part) => (part[changed] ? part.value : [])));
  return { left: keysThatAre("removed"), came: keysThatAre("added") };
}

/** Records which blocks are the source's own, by hash, so that an update can tell the user's from them. */
export const rememberBlocks = (store: JsonStore, path: string, fresh: string): Promise<void> =>
  store.write(keysPath(markIn(path, fresh)?.version), keysFormat, {
    keys: unitsOf(fresh).map(({ key }) => key),
  });

/**
 * A source note brought up to the `fresh` one. Nothing is removed: text that the source has lost is folded
 * away where it stood, under its heading, so that every citation still finds it. What the user wrote,
 * changed or deleted stays so, as does every block that no record shows to be the source's.
 */
export async function updatedNote(
  store: JsonStore,
  { path, text: note }: Readonly<{ path: string; text: string }>,
  fresh: string,
  caption: (day: string) => string,
): Promise<string> {
  const { keys = [] } = (await store.read(keysPath(markIn(path, note)?.version), keysFormat)) ?? {};
  const former = new Set(keys);
  const { properties } = readFrontmatter(path, fresh);
  const [day, version] = [String(properties[RETRIEVED]), String(properties[SOURCE_VERSION])];
  const [olds, news] = [unitsOf(note), unitsOf(fresh)];
  const freshKeys = news.map(({ key }) => key);
  const [present, wanted] = [new Set(olds.map(({ key }) => key)), new Set(freshKeys)];
  const respelt = inLineEndsOf(note);

  // A block that the source has moved or repeated may mean something else under its new heading.
  const { left, came } = changesBetween(keys, freshKeys);
  const isGone = ({ key, isHeading }: Unit): boolean =>
    !isHeading && former.has(key) && (left.has(key) || !wanted.has(key));
  const isNew = ({ key, isHeading }: Unit): boolean =>
    former.has(key) ? came.has(key) && present.has(key) : isHeading || !present.has(key);
  const folded = ({ start, end, text }: Unit): Splice => {
    const lines = [`[!missing]- ${caption(day)}`, ...withLf(text).split("\n")];
    return { start, end, text: respelt(lines.map((line) => `> ${line}`.trimEnd()).join("\n")) };
  };
  const options = {
    comparator: (a: Unit, b: Unit) => a.key === b.key,
    maxEditLength: MOST_CHANGES,
  };
  const parts = diffArrays(olds, news, options) ?? [
    { added: false, removed: true, count: olds.length, value: olds },
    { added: true, removed: false, count: news.length, value: news },
  ];
  const splices: Splice[] = [];
  let passed = 0;
  for (const { added, removed, count, value } of parts) {
    if (removed) for (const unit of value.filter(isGone)) splices.push(folded(unit));
    if (!added) passed += count;
    const texts = added ? value.filter(isNew).map(({ text }) => text) : [];
    if (texts.length === 0) continue;
    const [above, joined] = [olds[passed - 1], texts.join("\n\n")];
    const at = above?.end ?? olds[0]?.start ?? note.length;
    splices.push(insert(at, respelt(above || !olds[0] ? `\n\n${joined}` : `${joined}\n\n`)));
  }
  return setProperties(path, applySplices(note, splices), {
    [RETRIEVED]: day,
    [SOURCE_VERSION]: version,
  });
}
