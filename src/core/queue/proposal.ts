import { hunksOf, type ReviewHunk } from "../changes/review";
import { blocksOf } from "../notes/blocks";
import { visibleLinesOf } from "../notes/hidden-text";
import { headingKey } from "../notes/names";
import { isRecord } from "../ports/json";
import type { FileEdit } from "../ports/vault";
import { hashJson } from "../storage/hash";
import type { Tracer } from "../trace/events";
import type { Loss, ProposalCheck, TaskOutcome } from "./task-handler";

type StoredCheck = TaskOutcome["check"];

const headingsIn = ({ removed, added }: ReviewHunk): string[] =>
  [removed, added]
    .flatMap((lines) => blocksOf(lines.join("\n")))
    .flatMap(({ heading }) => (heading ? headingKey(heading.title) : []));

/** The changes that strand links: those of the headings named, or else any of a heading. */
function stranding(hunks: readonly ReviewHunk[], losses: readonly Loss[]): Set<ReviewHunk> {
  const links = losses.filter(({ kind }) => kind === "anchor");
  const keys = new Set(links.flatMap(({ text }) => text.split("#").slice(1).map(headingKey)));
  const headed = keys.size > 0 ? hunks.filter((hunk) => headingsIn(hunk).length > 0) : [];
  const named = headed.filter((hunk) => headingsIn(hunk).some((key) => keys.has(key)));
  const namedKeys = new Set(named.flatMap(headingsIn));
  return new Set([...keys].every((key) => namedKeys.has(key)) ? named : headed);
}

/** The changes to one of a proposal's files. Text may come to it from the files that go. */
export function hunksIn(edit: FileEdit, { changes, review }: TaskOutcome): ReviewHunk[] {
  const origins = changes.files.flatMap(({ before, after }) =>
    after === null ? (before ?? []) : [],
  );
  const hunks = hunksOf(edit, origins);
  const losing = stranding(hunks, origins.length > 0 ? [] : (review?.losses ?? []));
  return hunks.map((hunk) => (losing.has(hunk) ? { ...hunk, shrinks: true } : hunk));
}

/** Why a proposal is not one that `--yes` may accept. */
export function risksOf(outcome: TaskOutcome): {
  loses: boolean;
  changesCode: boolean;
} {
  const { changes, review } = outcome;
  const edit = changes.files.find(({ path }) => path === review?.path);
  const hunks = edit ? hunksIn(edit, outcome) : [];
  return {
    loses: review?.drops ?? hunks.some(({ shrinks, changesFact }) => shrinks || changesFact),
    changesCode: hunks.some(({ changesCode }) => changesCode),
  };
}

const hashOfEdit = ({ changes }: TaskOutcome, path: string): string =>
  hashJson(changes.files.find((edit) => edit.path === path));

/** Whether the check keeps its proposal from being written. */
export const blocksWriting = (
  check?: Partial<Pick<ProposalCheck, "verdict" | "isOverruled">> | null,
): boolean => check?.verdict === "fail" && !check.isOverruled;

/** A ruling covers the conflicts that the user saw, and no other. */
function isCovered({ conflicts = [] }: ProposalCheck, answered: StoredCheck): boolean {
  const seen = new Set(
    answered?.isOverruled ? answered.conflicts?.map((one) => hashJson(one)) : [],
  );
  return conflicts.length > 0 && conflicts.every((one) => seen.has(hashJson(one)));
}

/** The positions of the hunks that hold the proposal's side of a conflict. */
export function conflictingAmong(
  hunks: readonly ReviewHunk[],
  { after }: FileEdit,
  check: ProposalCheck | null,
): number[] {
  if (!check?.conflicts?.length) return [];
  const texts = hunks.map(({ added }) => visibleLinesOf(after ?? "", added));
  const holding = (quote: string): number[] =>
    texts.flatMap((text, position) => (quote !== "" && text.includes(quote) ? position : []));
  const positions = check.conflicts.flatMap(({ own }) => {
    const whole = holding(own);
    // A quotation may run from one change into the next.
    return whole.length > 0 ? whole : own.split("\n").flatMap((line) => holding(line.trim()));
  });
  return [...new Set(positions)].sort((a, b) => a - b);
}

/** Whether an earlier failure is still in the text, and `check` has not judged it afresh. */
function isUncleared(
  outcome: TaskOutcome,
  earlier: NonNullable<StoredCheck>,
  check: ProposalCheck | null,
): boolean {
  const edit = outcome.changes.files.find(({ path }) => path === earlier.path);
  if (!edit || earlier.verdict !== "fail" || check?.verdict === "fail") return false;
  const unjudged = check ? (check.unjudged ?? []) : "all";
  const conflicts = earlier.conflicts?.filter(
    ({ path }) => unjudged === "all" || unjudged.includes(path),
  );
  if (earlier.editHash === hashOfEdit(outcome, earlier.path))
    return unjudged === "all" || !!conflicts?.length;
  return conflictingAmong(hunksOf(edit), edit, { ...earlier, conflicts }).length > 0;
}

/**
 * The outcome with a check of exactly its text. The check that the user `answered` stands for as long
 * as that text is the same, unless it failed: then the fix may lie in another note. A failure of the
 * `earlier` check, answered or not, ends only by a judgement, and not by a check that could not run.
 */
export async function withCheck(
  outcome: TaskOutcome,
  { earlier, answered }: Readonly<Record<"earlier" | "answered", StoredCheck>>,
  run: () => Promise<ProposalCheck | null>,
  trace: Tracer,
): Promise<TaskOutcome> {
  const stands = answered && answered.editHash === hashOfEdit(outcome, answered.path);
  if (stands && !blocksWriting(answered)) return { ...outcome, check: answered };
  const check = await run();
  if (earlier && isUncleared(outcome, earlier, check))
    return { ...outcome, check: { ...earlier, editHash: hashOfEdit(outcome, earlier.path) } };
  if (!check) return { ...outcome, check: undefined };
  const { path, verdict, warnings } = check;
  const severity = ({ pass: 1, warn: 2, fail: 3 } as const)[verdict];
  trace({ type: "proposal_checked", severity, payload: { verdict, warnings } });
  const ruling = isCovered(check, answered) && { isOverruled: true };
  return { ...outcome, check: { ...check, ...ruling, editHash: hashOfEdit(outcome, path) } };
}

/** A failure holds the task until the user has overruled it, and a warning until they have accepted it. */
export const holdsTask = (check: StoredCheck, answered: StoredCheck): boolean =>
  check !== undefined &&
  (blocksWriting(check) || check.warnings.some((warning) => !answered?.warnings.includes(warning)));

/** A task's own result, with the report on what it wrote. */
export const resultWithCheck = ({ result, check }: TaskOutcome): unknown =>
  check
    ? {
        ...(isRecord(result) ? result : {}),
        check: check.report,
        ...(check.isOverruled && { isOverruled: true }),
      }
    : result;
