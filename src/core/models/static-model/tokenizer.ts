/** Scripts in which spaces do not mark off single words. They are read in pairs of characters. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー`;
const WORD = new RegExp(
  String.raw`([${UNSPACED}]+)|[\p{sc=Latn}\d][\p{sc=Latn}\d\p{M}]*|\p{L}(?:(?![${UNSPACED}\p{sc=Latn}])[\p{L}\p{M}])*`,
  "gu",
);

/** Marks a piece that continues a word. */
export const CONTINUATION = "##";
/** BERT's own limit, which also keeps the search for pieces linear in the text. */
const LONGEST_WORD = 100;

function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((second, index) => `${characters[index] ?? ""}${second}`);
}

/** In lower case, without punctuation. Unlike in BERT, accents stay: they mark a word as not English. */
export function wordsOf(text: string): string[] {
  const matches = Array.from(text.normalize("NFKC").toLowerCase().matchAll(WORD));
  return matches.flatMap(([word, unspaced]) => (unspaced ? pairsOf(unspaced) : word));
}

/** BERT's WordPiece: the longest known piece first. Empty when the vocabulary cannot spell the word. */
export function piecesOf<Piece>(word: string, vocabulary: ReadonlyMap<string, Piece>): Piece[] {
  if (word.length > LONGEST_WORD) return [];
  const pieces: Piece[] = [];
  for (let start = 0, end = word.length; start < word.length; end--) {
    if (end === start) return [];
    const piece = vocabulary.get((start > 0 ? CONTINUATION : "") + word.slice(start, end));
    if (piece === undefined) continue;
    pieces.push(piece);
    [start, end] = [end, word.length + 1];
  }
  return pieces;
}
