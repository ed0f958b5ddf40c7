import type { ChangeSet } from "../changes/change-set";
import { isHeadingsNote, isTypeNote } from "../notes/types/mark";
import { ProblemError } from "../ports/problem";
import type { TaskHandler } from "./task-handler";

/** A type's text instructs the model, so nothing but the user's own command makes, changes or removes one. */
export function assertSparesTypes(
  { writesTypes, writesHeadings }: TaskHandler,
  { files }: ChangeSet,
): void {
  if (writesTypes) return;
  const isGuarded = (text: string): boolean =>
    isTypeNote(text) && !(writesHeadings && isHeadingsNote(text));
  const edit = files.find(({ before, after }) => [before ?? "", after ?? ""].some(isGuarded));
  if (edit) throw new ProblemError({ code: "type-note-protected", path: edit.path });
}
