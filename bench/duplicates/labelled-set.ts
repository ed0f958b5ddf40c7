import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toFileName } from "../../src/core/notes/names";

export interface LabelledNote {
  /** Each note has a folder of its own, as titles repeat. Neither tells its source. */
  readonly path: string;
  readonly text: string;
  readonly title: string;
  /** For reporting only. */
  readonly slice: string;
}

export interface LabelledSet {
  readonly notes: readonly LabelledNote[];
  readonly duplicates: readonly (readonly [string, string])[];
  isDuplicate(a: string, b: string): boolean;
  sliceOf(path: string): string;
}

const SLICES: Record<string, string> = {
  openstax: "glossary",
  wordnet: "glossary",
  mwsa: "senses",
  cncf: "crosslang",
};

function readLines<T>(file: string): T[] {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line.trim()) as T);
}

/** Reads `notes.jsonl` (`id`, `title`, `text`, `source`) and `pairs.jsonl` (`a`, `b`). */
export function readLabelledSet(folder: string): LabelledSet {
  const rows = readLines<{ id: string; title: string; text: string; source?: string }>(
    join(folder, "notes.jsonl"),
  );
  const paths = new Map(
    rows.map(({ id, title }) => [id, `${toFileName(id)}/${toFileName(title)}.md`]),
  );
  const pathOf = (id: string): string => paths.get(id) ?? id;
  const notes = rows.map(({ id, title, text, source = "all" }) => {
    const [family = ""] = source.split("-");
    return { path: pathOf(id), title, text, slice: SLICES[family] ?? family };
  });
  const duplicates = readLines<{ a: string; b: string }>(join(folder, "pairs.jsonl")).map(
    ({ a, b }) => [pathOf(a), pathOf(b)] as const,
  );
  const keys = new Set(duplicates.flatMap(([a, b]) => [`${a}\n${b}`, `${b}\n${a}`]));
  const slices = new Map(notes.map(({ path, slice }) => [path, slice]));
  return {
    notes,
    duplicates,
    isDuplicate: (a, b) => keys.has(`${a}\n${b}`),
    sliceOf: (path) => slices.get(path) ?? "",
  };
}

/** Precision, recall and F1 of both tiers, in all and by slice. A pair counts for its first note's slice. */
export function printQuality(
  set: LabelledSet,
  pairs: readonly { a: string; b: string; score: number }[],
  tiers: Record<string, number>,
): void {
  const slices = [...new Set(set.notes.map(({ slice }) => slice))].sort();
  console.log("tier      slice      found  precision  recall     F1");
  for (const [tier, threshold] of Object.entries(tiers)) {
    for (const slice of new Set(["all", ...slices])) {
      const isInSlice = (path: string): boolean => slice === "all" || set.sliceOf(path) === slice;
      const found = pairs.filter(({ a, score }) => score >= threshold && isInSlice(a));
      const right = found.filter(({ a, b }) => set.isDuplicate(a, b)).length;
      const wanted = set.duplicates.filter(([a]) => isInSlice(a)).length;
      const figures = [right / found.length, right / wanted, (2 * right) / (found.length + wanted)];
      const [precision, recall, f1] = figures.map((figure) =>
        (Number.isNaN(figure) ? "-" : figure.toFixed(3)).padStart(7),
      );
      console.log(
        `${tier.padEnd(10)}${slice.padEnd(10)}${String(found.length).padStart(6)}    ${precision} ${recall}${f1}`,
      );
    }
  }
}
