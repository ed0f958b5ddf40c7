import { CAPTION } from "./paragraphs";

/** A paragraph or heading of the document. One that `isAside` stands in a margin, or is turned. */
export interface DocumentPiece {
  readonly page: number;
  readonly text: string;
  readonly size: number;
  readonly isHeading: boolean;
  readonly isAside: boolean;
}

const TITLE =
  /^(?:[\dIVX]+\.?|[一二三四五六七八九十]+、)?(?:references(?:cited|andnotes)?|bibliograph(?:y|ie)|workscited|literaturecited|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|références|referencias|referências|bibliografía|bibliografia|(?:список)?литератур[аы]|参考文献|參考文獻|引用文献|참고문헌|المراجع)[:：]?$/i;
const NEXT_PART = /^(?:appendi|supplementa|acknowledg|anhang|annex|附录|致谢)/i;
const YEAR_OR_ADDRESS = /(?:^|\D)(?:1[6-9]|20)\d\d(?!\d)|https?:|doi:/i;
const FIRST_ENTRIES = 6;
/** In characters. What is longer, with no year, is prose. */
const LONGEST_REMNANT = 200;

const isTitle = ({ text }: DocumentPiece): boolean =>
  text.length < 40 && TITLE.test(text.replaceAll(" ", ""));

/** A chapter on references in a programming language is none: a list's entries have years. */
function listAt(
  pieces: readonly DocumentPiece[],
  at: number,
  title: DocumentPiece,
): DocumentPiece[] {
  const section: DocumentPiece[] = [];
  for (let next = at + 1, piece = pieces[next]; piece; piece = pieces[++next]) {
    const isPeer = piece.isHeading && piece.size > 0.95 * title.size;
    if (isPeer || isTitle(piece) || NEXT_PART.test(piece.text)) break;
    if (!piece.isAside) section.push(piece);
  }
  const isDated = ({ text }: DocumentPiece): boolean => YEAR_OR_ADDRESS.test(text);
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
