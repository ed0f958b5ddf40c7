import { foldPath } from "../ports/vault";
import { noteNameOf } from "./names";
import type { NoteEntry, NoteIndex } from "./note-index";

/** Notes with the same file name as `path`, so that a link by name could mean either. */
export function namesakesOf(index: NoteIndex, path: string): NoteEntry[] {
  const fileName = noteNameOf(path);
  return index
    .namedInAnyCase(fileName)
    .filter((entry) => foldPath(entry.name) === foldPath(fileName));
}
