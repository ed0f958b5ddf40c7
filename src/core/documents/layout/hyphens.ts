import { UNSPACED } from "./characters";
import type { Line } from "./shapes";

const WORD = /[\p{L}\p{M}]+(?:[-‐][\p{L}\p{M}]+)*/gu;
/** The longest word or address that is looked at. */
const TAIL = 300;
const BROKEN = /([\p{L}\p{M}\d‐-]+)[-‐]$/u;
/** As in "pre- and post-war". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|sowie) /;
/** After a slash these begin a phrase, as in "open src/ and build". */
const SMALL_WORD = /^(?:and|are|as|for|if|in|is|of|that|the|to|which|with) /;
/** First parts that seldom begin a word without a hyphen. */
const PREFIX = /^(?:self|well|ill|non|half|cross|high|low|long|short|open|so|quasi|all)$/;
/** A document with so many words, and no broken word that it spells whole elsewhere, breaks none. */
const TELLING_WORDS = 3_000;

const keyOf = (word: string): string => word.toLowerCase().replaceAll("‐", "-");
const firstWordOf = (text: string): string => /^[\p{L}\p{M}]*/u.exec(text)?.[0] ?? "";

/** Joins lines. Whether a hyphen at a line's end belongs to the word is told by how the document spells it elsewhere. */
export class LineJoiner {
  private readonly counts = new Map<string, number>();
  private readonly broken: string[] = [];
  private words = 0;
  private breaksWords: boolean | undefined;

  /** Give it every paragraph before the first `join`. */
  learn(lines: readonly Line[]): void {
    let head: string | undefined;
    for (const { text } of lines) {
      const words: string[] = text.match(WORD) ?? [];
      if (head !== undefined) this.broken.push(keyOf(head + (words.shift() ?? "")));
      head = /\p{L}[-‐\u00AD]$/u.test(text.slice(-2)) ? words.pop() : undefined;
      this.words += words.length;
      for (const word of words.map(keyOf)) {
        const parts = word.split("-");
        const pairs = parts.slice(1).map((part, at) => `${parts[at] ?? ""}-${part}`);
        for (const key of [...parts, ...pairs]) this.counts.set(key, this.countOf(key) + 1);
      }
    }
  }

  join(lines: readonly Line[]): string {
    let tail = "";
    const pieces = lines.map(({ text }, at) => {
      const next = lines[at + 1]?.text;
      const piece = next === undefined ? text : this.before(text, next, tail);
      tail = (tail + piece).slice(-TAIL);
      return piece;
    });
    return pieces.join("").replaceAll("\u00AD", "");
  }

  private countOf(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  /** A line as it stands between the `earlier` text and the next line. */
  private before(text: string, next: string, earlier: string): string {
    const lastWord = (earlier + text).slice(-TAIL).split(" ").at(-1) ?? "";
    if (/https?:|www\./.test(lastWord)) {
      const goesOn =
        /[-_=?&]$/.test(lastWord) ||
        (/[/.:]$/.test(lastWord) && /^\S*[/#]|^\p{Ll}\S*\.\w/u.test(next));
      return goesOn ? text : `${text} `;
    }
    const head = /[-‐]$/.test(text) ? BROKEN.exec(lastWord)?.[1] : undefined;
    if (head !== undefined) {
      if (this.isBreak(head, firstWordOf(next), CONJUNCTION.test(next))) return text.slice(0, -1);
      return CONJUNCTION.test(next) ? `${text} ` : text;
    }
    const isClosed =
      /\u00AD$|.[–—]$/.test(lastWord) || (/\w[/@]$/.test(lastWord) && !SMALL_WORD.test(next));
    return isClosed || (UNSPACED.test(text.slice(-1)) && UNSPACED.test(next.charAt(0)))
      ? text
      : `${text} `;
  }

  private isBreak(head: string, tail: string, isConjunction: boolean): boolean {
    const [first, second] = [keyOf(head).split("-").at(-1) ?? "", keyOf(tail)];
    const [whole, hyphenated] = [this.countOf(first + second), this.countOf(`${first}-${second}`)];
    if (second === "" || /\d$/.test(head)) return false;
    if (whole + hyphenated > 0) return whole >= hyphenated;
    const isCapitals = /\p{Lu}{2}$/u.test(head);
    if (isConjunction || first.length < 2 || !(isCapitals ? /^\p{Lu}{2}/u : /^\p{Ll}/u).test(tail))
      return false;
    this.breaksWords ??=
      this.words < TELLING_WORDS || this.broken.some((word) => this.counts.has(word));
    if (!this.breaksWords || PREFIX.test(first)) return false;
    // German joins its nouns, and so a capital speaks against two words.
    const areWords = [first, second].every((part) => part.length > 3 && this.counts.has(part));
    return !(areWords && /^\p{Ll}/u.test(head)) && !(/[-‐]/.test(head) && this.counts.has(first));
  }
}
