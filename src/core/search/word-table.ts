import { append } from "../ports/lists";
import { PostingsBuilder, readList, roomFor, rowOf, type Postings } from "./postings";
import { pairOf, searchWordsIn, wholeNameOf, type SearchWord } from "./words";

/** A note as it is ranked. In a table it is a run of texts: its names, `about`, then each passage. */
export interface Searchable {
  readonly names: readonly string[];
  /** What else tells its subject. */
  readonly about: string;
  readonly passages: readonly string[];
}

/** How many of a note's texts come before its passages. */
export const FIRST_PASSAGE = 2;

/** The words of some notes. */
export interface WordTable {
  /** The texts that hold each form of a word, each phrase and each whole name. */
  readonly texts: Postings;
  /** For each stem and piece, the rows of `texts` of the forms that have it. So a word is filed once, whatever its length. */
  readonly forms: Postings;
  /** Each note's first text, and then the number of texts. */
  readonly firstTexts: Uint32Array;
  /** Of each text, in words. */
  readonly lengths: Uint32Array;
}

/** Where a link or picture leads, and HTML tags. */
const UNREAD = /\]\([^()\s]*\)|<\/?[a-z][a-z\d]*(?:\s+[a-z-]+=[^<>\n]*)?\s?\/?>/g;

export const wordsOfMarkdown = (markdown: string): SearchWord[] =>
  searchWordsIn(markdown.replace(UNREAD, " "));

/** The term for two words in a row, by which a phrase counts for more than its words. */
export const phraseOf = (last: SearchWord | undefined, word: SearchWord): number | null =>
  last?.kind === "full" && word.kind === "full" ? pairOf(last.term, word.term) : null;

const LATELY_MASK = 2 ** 14 - 1;

export class WordTableBuilder {
  private readonly postings = new PostingsBuilder();
  /** The stem and pieces of each form. */
  private readonly keysByForm = new Map<number, readonly number[]>();
  /** Forms that are known to be in that map, which costs far more to ask. */
  private readonly lately = new Int32Array(LATELY_MASK + 1);
  private readonly firstTexts: number[] = [];
  private readonly lengths: number[] = [];

  /** Takes over some notes of an older table, given in rising order. */
  addFrom(table: WordTable, notes: readonly number[]): void {
    const numbers = new Int32Array(table.lengths.length).fill(-1);
    for (const note of notes) {
      this.firstTexts.push(this.lengths.length);
      const [first = 0, end = 0] = table.firstTexts.subarray(note, note + 2);
      for (let text = first; text < end; text++)
        numbers[text] = this.lengths.push(table.lengths[text] ?? 0) - 1;
    }
    this.postings.addFrom(table.texts, numbers);

    const keysByRow = new Map<number, number[]>();
    const rows = roomFor(table.texts.terms.length);
    table.forms.terms.forEach((key, keyRow) => {
      rows.length = 0;
      readList(table.forms, keyRow, 0, rows);
      for (let at = 0; at < rows.length; at++) append(keysByRow, rows.texts[at] ?? 0, key);
    });
    for (const [row, keys] of keysByRow)
      this.keysByForm.set((table.texts.terms[row] ?? 0) | 0, keys);
  }

  add({ names, about, passages }: Searchable): void {
    const first = this.lengths.length;
    this.firstTexts.push(first);
    const worded = names.map(searchWordsIn).filter(({ length }) => length > 0);
    const distinct = new Map(worded.map((words) => [wholeNameOf(words), words]));
    for (const whole of distinct.keys()) this.postings.add(whole, first);
    this.addText([...distinct.values()].flat());
    for (const text of [about, ...passages]) this.addText(wordsOfMarkdown(text));
  }

  finish(): WordTable {
    const texts = this.postings.finish();
    const forms = new PostingsBuilder();
    for (const form of Uint32Array.from(this.keysByForm.keys()).sort()) {
      const row = rowOf(texts, form);
      if (row >= 0) for (const key of this.keysByForm.get(form | 0) ?? []) forms.add(key, row);
    }
    return {
      texts,
      forms: forms.finish(),
      firstTexts: Uint32Array.from([...this.firstTexts, this.lengths.length]),
      lengths: Uint32Array.from(this.lengths),
    };
  }

  private addText(words: readonly SearchWord[]): void {
    const { postings, keysByForm, lately } = this;
    const text = this.lengths.push(words.length) - 1;
    let last: SearchWord | undefined;
    for (const word of words) {
      const { form, term } = word;
      postings.add(form, text);
      if (form !== term && lately[form & LATELY_MASK] !== form) {
        lately[form & LATELY_MASK] = form;
        keysByForm.set(form, word.keys);
      }
      const phrase = phraseOf(last, word);
      if (phrase !== null) postings.add(phrase, text);
      last = word;
    }
  }
}
