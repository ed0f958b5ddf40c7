import { hunksOf, type ReviewHunk } from "../changes/review";
import type { FileEdit } from "../ports/vault";
import type { TaskOutcome } from "./task-handler";

/** The changes to one of a proposal's files. Text may come to it from the files that go. */
export const hunksIn = (edit: FileEdit, files: readonly FileEdit[]): ReviewHunk[] =>
  hunksOf(
    edit,
    files.flatMap(({ before, after }) => (after === null ? (before ?? []) : [])),
  );

/** Why a proposal is not one that `--yes` may accept. */
export function risksOf({ changes: { files }, review }: TaskOutcome): {
  loses: boolean;
  changesCode: boolean;
} {
  const hunks = files.flatMap((edit) => (edit.path === review?.path ? hunksIn(edit, files) : []));
  return {
    loses: review?.drops ?? hunks.some(({ shrinks }) => shrinks),
    changesCode: hunks.some(({ changesCode }) => changesCode),
  };
}
