/** Which texts hold each term, and how often. Texts are numbered from 0. */
export interface Postings {
  /** Sorted. */
  readonly terms: Uint32Array;
  /** Where each term's list starts in `lists`, and then where the last one ends. */
  readonly offsets: Uint32Array;
  /** For each text, as varints: twice its distance from the last, plus 1 if a count above 1 follows. */
  readonly lists: Uint8Array;
}

/** Where `readList` puts what it finds. */
export interface Occurrences {
  readonly texts: Uint32Array;
  readonly counts: Uint32Array;
  length: number;
}

export const roomFor = (texts: number): Occurrences => ({
  texts: new Uint32Array(texts),
  counts: new Uint32Array(texts),
  length: 0,
});

/** The term's row, or -1. Hashes are evenly spread, so each step can guess how far off it is. */
export function rowOf({ terms }: Postings, term: number): number {
  const sought = term >>> 0;
  const rowsToAUnit = terms.length / 2 ** 32;
  let row = 0;
  for (let guess = 0, seen = 0; guess < 3; guess++, seen = terms[row] ?? 0)
    row = Math.max(0, Math.min(terms.length - 1, row + Math.floor((sought - seen) * rowsToAUnit)));
  while (row > 0 && (terms[row] ?? 0) > sought) row--;
  while (row < terms.length - 1 && (terms[row] ?? 0) < sought) row++;
  return terms[row] === sought ? row : -1;
}

/** Appends a row's list to `found`, with its texts numbered from `first`. */
export function readList(postings: Postings, row: number, first: number, found: Occurrences): void {
  const { lists, offsets } = postings;
  const { texts, counts } = found;
  let length = found.length;
  let text = first;
  let isCount = false;
  for (let at = offsets[row] ?? 0, end = offsets[row + 1] ?? 0; at < end;) {
    let value = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = lists[at++] ?? 0;
      value |= (byte & 127) << shift;
    }
    if (isCount) {
      counts[length - 1] = value;
      isCount = false;
    } else {
      texts[length] = text += value >>> 1;
      counts[length++] = 1;
      isCount = (value & 1) === 1;
    }
  }
  found.length = length;
}

const LONGEST_VARINT = 5;
const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/** Collects occurrences. Those of each term must come in the order of their texts. */
export class PostingsBuilder {
  /** A term, then its text, and so on. */
  private pairs = new Int32Array(1024);
  private end = 0;

  add(term: number, text: number): void {
    if (this.end === this.pairs.length) {
      const larger = new Int32Array(4 * this.end);
      larger.set(this.pairs);
      this.pairs = larger;
    }
    this.pairs[this.end++] = term;
    this.pairs[this.end++] = text;
  }

  /** Takes over the texts of older postings, under new numbers. One numbered -1 is left out. */
  addFrom(postings: Postings, numbers: Int32Array): void {
    const found = roomFor(numbers.length);
    postings.terms.forEach((term, row) => {
      found.length = 0;
      readList(postings, row, 0, found);
      for (let at = 0; at < found.length; at++) {
        const text = numbers[found.texts[at] ?? 0] ?? -1;
        for (let count = text < 0 ? 0 : (found.counts[at] ?? 0); count > 0; count--)
          this.add(term, text);
      }
    });
  }

  finish(): Postings {
    const pairs = sortedByTerm(this.pairs.subarray(0, this.end));
    let distinct = 0;
    for (let at = 0; at < pairs.length; at += 2)
      if (at === 0 || pairs[at] !== pairs[at - 2]) distinct++;
    const terms = new Uint32Array(distinct);
    const offsets = new Uint32Array(terms.length + 1);
    const lists = new Uint8Array((LONGEST_VARINT * pairs.length) / 2);
    let rows = 0;
    let size = 0;
    for (let at = 0, last = 0; at < pairs.length;) {
      const term = pairs[at] ?? 0;
      const text = pairs[at + 1] ?? 0;
      if (at === 0 || term !== pairs[at - 2]) {
        terms[rows] = term;
        offsets[rows++] = size;
        last = 0;
      }
      let count = 0;
      for (; at < pairs.length && pairs[at] === term && pairs[at + 1] === text; at += 2) count++;
      size = writeVarint(lists, size, 2 * (text - last) + (count > 1 ? 1 : 0));
      if (count > 1) size = writeVarint(lists, size, count);
      last = text;
    }
    offsets[rows] = size;
    return { terms, offsets, lists: lists.slice(0, size) };
  }
}

/** Returns where it ends. */
function writeVarint(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >= 128; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
  bytes[at] = rest;
  return at + 1;
}

/** A radix sort, which keeps the order of each term's pairs. It overwrites `pairs`. */
function sortedByTerm(pairs: Int32Array): Int32Array {
  let from = pairs;
  let to: Int32Array = new Int32Array(pairs.length);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Int32Array(DIGIT_MASK + 2);
    for (let at = 0; at < from.length; at += 2) {
      const next = (((from[at] ?? 0) >>> shift) & DIGIT_MASK) + 1;
      starts[next] = (starts[next] ?? 0) + 2;
    }
    for (let digit = 1; digit <= DIGIT_MASK; digit++)
      starts[digit] = (starts[digit] ?? 0) + (starts[digit - 1] ?? 0);
    for (let at = 0; at < from.length; at += 2) {
      const term = from[at] ?? 0;
      const digit = (term >>> shift) & DIGIT_MASK;
      const place = starts[digit] ?? 0;
      starts[digit] = place + 2;
      to[place] = term;
      to[place + 1] = from[at + 1] ?? 0;
    }
    [from, to] = [to, from];
  }
  return from;
}
