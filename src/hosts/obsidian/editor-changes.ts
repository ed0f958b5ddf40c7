import type { Editor, EditorSelection } from "obsidian";
import { diffLines } from "../../core/changes/line-diff";
import { shifted, type Splice } from "../../core/notes/splices";

const LINES = /[^\n]*\n|[^\n]+/g;
const WORDS = /\w+|[^]/gu;

/** Keeps the change apart from the user's typing in the editor's undo history. */
const ORIGIN = "cognitive-razor";

/** What turns one text into the other, in order and down to the word, so that a cursor keeps its place. */
export function splicesBetween(older: string, newer: string): Splice[] {
  return splicesBy(LINES, older, newer).flatMap(({ start, end, text }) =>
    shifted(splicesBy(WORDS, older.slice(start, end), text), start),
  );
}

function splicesBy(token: RegExp, older: string, newer: string): Splice[] {
  const tokens = older.match(token) ?? [];
  let length = 0;
  const starts = tokens.map((text) => (length += text.length) - text.length);
  return diffLines(tokens, newer.match(token) ?? []).map(({ start, end, lines }) => ({
    start: starts[start] ?? length,
    end: starts[end] ?? length,
    text: lines.join(""),
  }));
}

/** Makes the editor show `text`, in one step of its undo history. */
export function changeTo(editor: Editor, text: string): void {
  const changes = splicesBetween(editor.getValue(), text).map((splice) => ({
    from: editor.offsetToPos(splice.start),
    to: editor.offsetToPos(splice.end),
    text: splice.text,
  }));
  editor.transaction({ changes }, ORIGIN);
}

/**
 * Notes the selections of an editor that is about to load `text` by itself, which moves them. Returns
 * what puts them back beside their words, provided that the editor then shows just that text.
 */
export function rememberSelections(editor: Editor, text: string): () => void {
  const splices = splicesBetween(editor.getValue(), text);
  const offsets = editor.listSelections().map(({ anchor, head }) => ({
    anchor: offsetAfter(splices, editor.posToOffset(anchor)),
    head: offsetAfter(splices, editor.posToOffset(head)),
  }));
  return () => {
    if (editor.getValue() !== text) return;
    editor.setSelections(
      offsets.map(({ anchor, head }): EditorSelection => ({
        anchor: editor.offsetToPos(anchor),
        head: editor.offsetToPos(head),
      })),
    );
  };
}

const offsetAfter = (splices: readonly Splice[], offset: number): number =>
  splices
    .filter(({ start }) => start < offset)
    .reduce(
      (moved, { start, end, text }) => moved + text.length - (Math.min(end, offset) - start),
      offset,
    );
