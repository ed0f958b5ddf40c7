import { isReferenceEntry, isReferencesTitle } from "../references";
import { CAPTION } from "./paragraphs";

/** A paragraph or heading of the document. One that `isAside` stands in a margin, or is turned. */
export interface DocumentPiece {
  readonly page: number;
  readonly text: string;
  readonly size: number;
  readonly isHeading: boolean;
  readonly isAside: boolean;
}

const NEXT_PART = /^(?:appendi|supplementa|acknowledg|anhang|annex|附录|致谢)/i;
const FIRST_ENTRIES = 6;
/** In characters. What is longer, with no year, is prose. */
const LONGEST_REMNANT = 200;

const isTitle = ({ text }: DocumentPiece): boolean => isReferencesTitle(text);
const isDated = ({ text }: DocumentPiece): boolean => isReferenceEntry(text);

/** A chapter on references in a programming language is none: a list's entries have years. */
function listAt(
  pieces: readonly DocumentPiece[],
  at: number,
  title: DocumentPiece,
): DocumentPiece[] {
  const section: DocumentPiece[] = [];
  for (let next = at + 1, piece = pieces[next]; piece; piece = pieces[++next]) {
    // A lesser heading may part the books from the articles.
    const partsList = piece.size < 0.95 * title.size && isDated(pieces[next + 1] ?? piece);
    if ((piece.isHeading && !partsList) || isTitle(piece) || NEXT_PART.test(piece.text)) break;
    if (!piece.isAside) section.push(piece);
  }
  const first = section.slice(0, FIRST_ENTRIES);
  if (first.length === 0 || 2 * first.filter(isDated).length < first.length) return [];
  // It ends with the last entry before a stretch of other text.
  const end = section.findIndex((_, from) => !section.slice(from, from + 3).some(isDated));
  const entries = section
    .slice(0, end < 0 ? undefined : end)
    .filter(
      (piece) =>
        !CAPTION.test(piece.text) && (isDated(piece) || piece.text.length < LONGEST_REMNANT),
    );
  return [title, ...entries];
}

export function withoutReferenceLists(pieces: readonly DocumentPiece[]): DocumentPiece[] {
  const listed = new Set(
    pieces.flatMap((piece, at) => (isTitle(piece) ? listAt(pieces, at, piece) : [])),
  );
  return pieces.filter((piece) => !listed.has(piece));
}
