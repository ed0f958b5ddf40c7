import type { Picked } from "../engine/picked";
import { requiredText } from "../notes/typed-text";
import { findFolder, findNote, type Session } from "./session";

/** A reference is a folder if any note lies in it, and otherwise must name a note. */
export async function pickedBy(session: Session, references: readonly string[]): Promise<Picked> {
  const index = await session.razor.catalog.index();
  const [notes, folders]: [string[], string[]] = [[], []];
  for (const reference of references) {
    // An unset shell variable must not pass for the whole vault.
    const folder = findFolder(session, requiredText(reference));
    if (index.isFolder(folder)) folders.push(findFolder(session, reference));
    else notes.push((await findNote(session, reference)).path);
  }
  return { notes, folders };
}
