import type { App, Editor } from "obsidian";
import { scanLinks, type Link } from "../../core/notes/links";
import { passageAt } from "../../core/notes/passages";
import type { Cursor } from "../../features/authoring/ui/revise-dialog";

// The editor's offsets fit only the editor's own text: the file may have a BOM and other line ends.

export function cursorIn(editor: Editor): Cursor {
  const offset = editor.posToOffset(editor.getCursor("from"));
  return {
    section: passageAt(editor.getValue(), offset)?.name ?? null,
    hasSelection: editor.somethingSelected(),
  };
}

/** The link under the cursor, if it reaches no note. */
export function unresolvedLinkIn(app: App, editor: Editor, path: string): Link | undefined {
  const cursor = editor.getCursor();
  if (!editor.getLine(cursor.line).includes("[")) return undefined;
  const offset = editor.posToOffset(cursor);
  return scanLinks(editor.getValue()).find(
    ({ start, end, target, isEmbed }) =>
      start <= offset &&
      offset <= end &&
      !isEmbed &&
      target !== "" &&
      !app.metadataCache.getFirstLinkpathDest(target, path),
  );
}
