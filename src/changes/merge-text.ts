import { diffLines, splitLines, type Hunk, type Lines } from "./line-diff";

/** Whose lines stay where both sides changed the same ones. */
export type Side = "user" | "task";

export interface Merged {
  readonly text: string;
  /** Whether the sides overlapped, so that `text` reflects the preference. */
  readonly overlapped: boolean;
}

/** Changes of both sides that must be decided together, and the lines of the base that they span. */
interface Region {
  start: number;
  end: number;
  readonly user: Hunk[];
  readonly task: Hunk[];
}

type Line = Readonly<{ text: string; ending: string }>;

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

const endsOpen = (text: Lines): boolean => text.endings.at(-1) === "";

/**
 * Applies a task's change, from `base` to `task`, onto the user's newer text. The user's lines keep
 * their exact bytes, and new lines take the user's line ends.
 */
export function mergeText(
  texts: Readonly<{ base: string; task: string; user: string }>,
  prefer: Side,
): Merged {
  const [base, task, user] = [
    splitLines(texts.base),
    splitLines(texts.task),
    splitLines(texts.user),
  ];
  const newline = user.endings.includes("\r\n") ? "\r\n" : "\n";
  const userLines = (start: number, end?: number): Line[] =>
    user.lines
      .slice(start, end)
      .map((text, index) => ({ text, ending: user.endings[start + index] || newline }));

  const pieces: Line[][] = [];
  let overlapped = false;
  // How far the user's lines are copied, and how far each side has drifted from the base's numbering.
  let [copied, userShift, taskShift] = [0, 0, 0];
  for (const region of findRegions(
    diffLines(base.lines, user.lines),
    diffLines(base.lines, task.lines),
  )) {
    const [userStart, taskStart] = [region.start + userShift, region.start + taskShift];
    userShift += growth(region.user);
    taskShift += growth(region.task);
    const userEnd = region.end + userShift;
    const wanted = task.lines.slice(taskStart, region.end + taskShift);
    if (region.task.length === 0 || sameLines(wanted, user.lines.slice(userStart, userEnd)))
      continue;
    overlapped ||= region.user.length > 0;
    if (region.user.length > 0 && prefer === "user") continue;
    pieces.push(
      userLines(copied, userStart),
      wanted.map((text) => ({ text, ending: newline })),
    );
    copied = userEnd;
  }
  const lines = [...pieces, userLines(copied)].flat();

  const open = endsOpen(endsOpen(user) === endsOpen(base) ? task : user);
  const joined = lines.map(({ text, ending }, index) =>
    open && index === lines.length - 1 ? text : text + ending,
  );
  return { text: user.bom + joined.join(""), overlapped };
}

/** Whether two texts differ at most in BOM and line ends, as after a sync tool or an editor's save. */
export const sameWording = (a: string, b: string): boolean =>
  sameLines(splitLines(a).lines, splitLines(b).lines);
