import { readList, roomFor, rowOf, type Occurrences, type Postings } from "./postings";
import type { WordTable } from "./word-table";

/** The lists that hold a term. Their size in bytes is a little more than the number of its texts. */
export type TermLists = Readonly<{ rows: readonly ListPlace[]; bytes: number }>;

type ListPlace = Readonly<{ postings: Postings; row: number; firstText: number }>;

/** Finds a term in some tables, whose texts are numbered through. */
export class TermFinder {
  private readonly formRows: Occurrences;
  private readonly list: Occurrences;
  private readonly found: Occurrences;
  /** By text. All 0 between calls. */
  private readonly totals: Uint32Array;

  constructor(
    private readonly tables: readonly WordTable[],
    textCount: number,
  ) {
    this.formRows = roomFor(
      tables.reduce((most, { texts }) => Math.max(most, texts.terms.length), 0),
    );
    this.list = roomFor(textCount);
    this.found = roomFor(textCount);
    this.totals = new Uint32Array(textCount);
  }

  /** A key is a stem or a piece, which leads to forms. It stops looking once it has more than `mostBytes`. */
  locate(term: number, isKey: boolean, mostBytes = Infinity): TermLists {
    const { formRows } = this;
    const rows: ListPlace[] = [];
    let bytes = 0;
    let firstText = 0;
    for (const { texts, forms, lengths } of this.tables) {
      const found = rowOf(isKey ? forms : texts, term);
      formRows.length = 0;
      if (found >= 0 && isKey) readList(forms, found, 0, formRows);
      else if (found >= 0) formRows.texts[formRows.length++] = found;
      for (let at = 0; at < formRows.length; at++) {
        const row = formRows.texts[at] ?? 0;
        rows.push({ postings: texts, row, firstText });
        bytes += (texts.offsets[row + 1] ?? 0) - (texts.offsets[row] ?? 0);
      }
      if (bytes > mostBytes) break;
      firstText += lengths.length;
    }
    return { rows, bytes };
  }

  /** Each text once, in no particular order. It holds until the next call. */
  read({ rows }: TermLists): Occurrences {
    const { list, found, totals } = this;
    let length = 0;
    for (const { postings, row, firstText } of rows) {
      list.length = 0;
      readList(postings, row, firstText, list);
      for (let at = 0; at < list.length; at++) {
        const text = list.texts[at] ?? 0;
        const earlier = totals[text] ?? 0;
        if (earlier === 0) found.texts[length++] = text;
        totals[text] = earlier + (list.counts[at] ?? 0);
      }
    }
    for (let at = 0; at < length; at++) {
      const text = found.texts[at] ?? 0;
      found.counts[at] = totals[text] ?? 0;
      totals[text] = 0;
    }
    found.length = length;
    return found;
  }
}
