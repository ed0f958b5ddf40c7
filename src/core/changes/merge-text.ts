import { lineEndOf } from "../notes/line-ends";
import { bareLinesOf, diffLines, splitLines, type Hunk, type Lines } from "./line-diff";

/** Whose text stays where both sides changed the same. */
export type Side = "user" | "task";

/** A text, and what a task and the user have each made of it. */
export type ThreeWay<Text> = Readonly<Record<"base" | Side, Text>>;

export const mapSides = <From, To>(
  { base, task, user }: ThreeWay<From>,
  change: (side: From) => To,
): ThreeWay<To> => ({ base: change(base), task: change(task), user: change(user) });

/** What each side has where the two meet. Empty where that side removed it. */
export type Overlap = Readonly<Record<Side, string>>;

export interface Merged {
  /** Reflects the preference, where the sides overlap. */
  readonly text: string;
  readonly overlaps: readonly Overlap[];
}

/** Changes of both sides that must be decided together, and the pieces of the base that they span. */
interface Region {
  start: number;
  end: number;
  readonly user: Hunk[];
  readonly task: Hunk[];
}

const sameLines = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((line, index) => line === b[index]);

/** Hunks that merely touch stay apart, except two insertions at one spot, whose order nobody knows. */
function findRegions(user: readonly Hunk[], task: readonly Hunk[]): Region[] {
  const hunks = [
    ...user.map((hunk) => ({ hunk, side: "user" as const })),
    ...task.map((hunk) => ({ hunk, side: "task" as const })),
  ].sort((a, b) => a.hunk.start - b.hunk.start || a.hunk.end - b.hunk.end);

  const regions: Region[] = [];
  for (const { hunk, side } of hunks) {
    let region = regions.at(-1);
    if (!region || (hunk.start >= region.end && hunk.end > region.start)) {
      region = { start: hunk.start, end: hunk.end, user: [], task: [] };
      regions.push(region);
    }
    region.end = Math.max(region.end, hunk.end);
    region[side].push(hunk);
  }
  return regions;
}

const growth = (hunks: readonly Hunk[]): number =>
  hunks.reduce((sum, hunk) => sum + hunk.lines.length - (hunk.end - hunk.start), 0);

/**
 * Applies the task's changes to the user's pieces, such as lines or sentences. Each piece of the result
 * is the position of one of the user's, or the task's text.
 */
export function mergePieces(
  { base, task, user }: ThreeWay<readonly string[]>,
  prefer: Side,
  separator: string,
): { pieces: (number | string)[]; overlaps: Overlap[] } {
  const positions = [...user.keys()];
  const runs: (number | string)[][] = [];
  const overlaps: Overlap[] = [];
  // How far the user's pieces are copied, and how far each side has drifted from the base's numbering.
  let [copied, userShift, taskShift] = [0, 0, 0];
  for (const region of findRegions(diffLines(base, user), diffLines(base, task))) {
    const [userStart, taskStart] = [region.start + userShift, region.start + taskShift];
    userShift += growth(region.user);
    taskShift += growth(region.task);
    const userEnd = region.end + userShift;
    const [own, wanted] = [
      user.slice(userStart, userEnd),
      task.slice(taskStart, region.end + taskShift),
    ];
    if (region.task.length === 0 || sameLines(wanted, own)) continue;
    if (region.user.length > 0) {
      overlaps.push({ user: own.join(separator), task: wanted.join(separator) });
      if (prefer === "user") continue;
    }
    runs.push(positions.slice(copied, userStart), wanted);
    copied = userEnd;
  }
  return { pieces: [...runs, positions.slice(copied)].flat(), overlaps };
}

const endsOpen = (text: Lines): boolean => text.endings.at(-1) === "";

/** Merges line by line. The user's lines keep their exact bytes, and new lines take their line ends. */
export function mergeText(texts: ThreeWay<string>, prefer: Side): Merged {
  const { base, task, user } = mapSides(texts, splitLines);
  const newline = lineEndOf(texts.user);
  const lines = { base: base.lines, task: task.lines, user: user.lines };
  const { pieces, overlaps } = mergePieces(lines, prefer, "\n");
  const open = endsOpen(endsOpen(user) === endsOpen(base) ? task : user);
  const joined = pieces.map((piece, index) => {
    const [text = "", ending] =
      typeof piece === "string" ? [piece] : [user.lines[piece], user.endings[piece]];
    return open && index === pieces.length - 1 ? text : text + (ending || newline);
  });
  return { text: user.bom + joined.join(""), overlaps };
}

/** Whether two texts differ at most in BOM and line ends, as after a sync tool or an editor's save. */
export const sameWording = (a: string, b: string): boolean =>
  sameLines(bareLinesOf(a), bareLinesOf(b));

/** `after`, in which each line that `before` has too keeps its own line end. */
export const withLinesOf = (before: string, after: string): string =>
  mergeText({ base: before, task: after, user: before }, "task").text;
