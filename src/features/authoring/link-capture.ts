import { LinkResolver } from "../../core/notes/link-resolver";
import { scanLinks } from "../../core/notes/links";
import type { NoteIndex } from "../../core/notes/note-index";
import type { Vault } from "../../core/ports/vault";

/** A note whose link would lead to the new note instead of `nowReaches`. */
export type CapturedLink = Readonly<{ path: string; nowReaches: string }>;

/** The links that a new note at `newPath` would take over. Reads every note, so ask only for a namesake. */
export async function capturedLinks(
  vault: Vault,
  index: NoteIndex,
  newPath: string,
): Promise<CapturedLink[]> {
  const withNewNote = new LinkResolver([...index.paths(), newPath]);
  const captured: CapturedLink[] = [];
  for (const path of index.paths().sort()) {
    // A note that cannot be read is reported by the vault's status.
    const text = await vault.read(path).catch(() => null);
    const [nowReaches] = scanLinks(text ?? "")
      .filter(({ target }) => withNewNote.resolve(target, path) === newPath)
      .flatMap(({ target }) => index.links.resolve(target, path) ?? []);
    if (nowReaches !== undefined) captured.push({ path, nowReaches });
  }
  return captured;
}
