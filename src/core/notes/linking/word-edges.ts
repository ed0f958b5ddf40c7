import { lazy } from "../../ports/lazy";
import { findNodes } from "../markdown";
import { SPACED_LETTER } from "../spelling";
import type { Range } from "../splices";
import { isUnspaced } from "./phrases";

/** Enough to tell a word's edge by, and to keep the work for each mention the same in any note. */
const CONTEXT = 16;

const segmenter = lazy(() => new Intl.Segmenter("en", { granularity: "word" }));

/** In a script with no spaces, a dictionary says where words end. */
function cutsWord(text: string, at: number): boolean {
  if (!isUnspaced(text.charAt(at - 1)) || !isUnspaced(text.charAt(at))) return false;
  // The dictionary cuts a loanword that it lacks into any that it has.
  if (/^[ァ-ヺー]{2}$/.test(text.slice(at - 1, at + 1))) return true;
  const from = Math.max(0, at - CONTEXT);
  const segments = segmenter().segment(text.slice(from, at + CONTEXT));
  return segments.containing(at - from)?.index !== at - from;
}

/** Whether a range holds whole words. A Korean word may go on with a particle. */
export const isWholeWords = (text: string, { start, end }: Range): boolean =>
  !cutsWord(text, start) && (/\p{sc=Hangul}/u.test(text.charAt(end)) || !cutsWord(text, end));

/** A part of a compound, a path, an address or an identifier, by what is before it and what is after. */
const JOINED = [
  new RegExp(`${SPACED_LETTER}[-‐‑_./\\\\=+&]$`, "u"),
  new RegExp(`^(?:[-‐‑](?!based\\b|like\\b|style\\b)|[_.\\\\=@(&])${SPACED_LETTER}|^[+#]`, "iu"),
];
/** A link there would become an embed or a definition, or take in the brackets beside it. */
const MAKES_SYNTAX = [/[![\]\\]$/, /^[(\]]|^\[(?!\^)/];
/** As emphasis does, a highlight or a strike that touches a word outside ends at a bracket inside. */
const ENDS_HIGHLIGHT = [/[\p{L}\p{N}][~=]{2}$/u, /^[~=]{2}[\p{L}\p{N}]/u];
const EMPHASIS_REACH = 300;

/** An asterisk beside a bracket may open or close what it did not beside a letter. */
function keepsEmphasis(note: string, { start, end }: Range): boolean {
  const before = note.slice(Math.max(0, start - EMPHASIS_REACH), start).replace(/^[ \t]+/gm, "");
  const after = note.slice(end, end + EMPHASIS_REACH);
  const emphasisAround = (words: string): string =>
    findNodes(before + words + after, ["Emphasis", "StrongEmphasis"])
      .map(({ from, to }) => `${from}-${to}`)
      .join();
  return emphasisAround(note.charAt(start) + note.charAt(end - 1)) === emphasisAround("()");
}

/** Whether these words can become a link, with everything reading as it did. */
export function canHoldLink(note: string, range: Range): boolean {
  const { start, end } = range;
  const before = note.slice(Math.max(0, start - CONTEXT), start);
  const after = note.slice(end, end + CONTEXT);
  const touchesMark = /[*_]$/.test(before) || /^[*_]/.test(after);
  return (
    !/[^\S ]| {2}|[*`[\]|\\<>$]/.test(note.slice(start, end)) &&
    ![JOINED, MAKES_SYNTAX, ENDS_HIGHLIGHT].some(
      ([leading, trailing]) => leading?.test(before) || trailing?.test(after),
    ) &&
    (!touchesMark || keepsEmphasis(note, range))
  );
}
