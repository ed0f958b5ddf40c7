import type { App, Editor } from "obsidian";
import { scanLinks, type Link } from "../../core/notes/links";
import { proseSectionAt } from "../../core/notes/prose-sections";
import type { Cursor, EditorTarget, NoteTarget } from "../../workbench/command-table";

// The editor's offsets fit only the editor's own text: the file may have a BOM and other line ends.

export function cursorIn(editor: Editor): Cursor {
  const offset = editor.posToOffset(editor.getCursor("from"));
  return {
    section: proseSectionAt(editor.getValue(), offset)?.name ?? null,
    hasSelection: editor.somethingSelected(),
  };
}

/** The link under the cursor, if it reaches no note. */
function unresolvedLinkIn(app: App, editor: Editor, path: string): Link | undefined {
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

function insertBelow(editor: Editor, text: string, cursorAt: number): void {
  const { line } = editor.getCursor("to");
  const end = { line, ch: editor.getLine(line).length };
  const gap = end.ch === 0 ? "" : "\n\n";
  const start = editor.posToOffset(end) + gap.length;
  editor.replaceRange(`${gap}${text}\n`, end);
  editor.setCursor(editor.offsetToPos(start + cursorAt));
}

export const editorTarget = (app: App, editor: Editor, note: NoteTarget | null): EditorTarget => ({
  note,
  selection: editor.getSelection().trim(),
  unresolvedLink: () =>
    note ? unresolvedLinkIn(app, editor, note.status.path)?.target : undefined,
  insert: (text, cursorAt) => insertBelow(editor, text, cursorAt),
});
