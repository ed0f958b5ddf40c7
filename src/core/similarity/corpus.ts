import {
  bucketIn,
  BUCKETS,
  countIn,
  isLongLine,
  Layout,
  lineIn,
  NAME_LINE,
  Section,
  sectionOf,
  type Digest,
} from "./digest";

/** Digests in a form that is cheap to hand to a worker. A note is known by its position. */
export interface PackedNotes {
  readonly paths: readonly string[];
  readonly otherNames: readonly (readonly string[])[];
  /** Every note's numbers, one after another. */
  readonly numbers: Uint32Array;
  /** Where each note's numbers start, and lastly where they all end. */
  readonly starts: Uint32Array;
}

export function packNotes(digests: readonly Digest[]): PackedNotes {
  const starts = new Uint32Array(digests.length + 1);
  const numbers = new Uint32Array(digests.reduce((sum, digest) => sum + digest.numbers.length, 0));
  let end = 0;
  digests.forEach((digest, note) => {
    numbers.set(digest.numbers, end);
    end += digest.numbers.length;
    starts[note + 1] = end;
  });
  return {
    paths: digests.map(({ path }) => path),
    otherNames: digests.map(({ otherNames }) => otherNames),
    numbers,
    starts,
  };
}

/** A line is a template's once this many notes hold it. A sentence gets more room, as it may be a copy. */
const TEMPLATE_NOTES = { label: 3, sentence: 6 };
/** Rarity is judged as if the vault held this many more notes, or in a small one nothing would be rare. */
const UNSEEN_NOTES = 200;
const COUNT_WEIGHTS = [0, 1, 2, 3, 4, 5, 6, 7].map((count) => 1 + Math.log(count));

/** The words that are a note's own, with the template's left out. */
export interface TextSize {
  readonly terms: number;
  /** The sum of the squared weights. */
  readonly energy: number;
  /** The share of its words that are its own. */
  readonly ownShare: number;
}

/** What the notes say together: which terms are rare, and which lines are boilerplate. */
export class Corpus {
  readonly size: number;
  readonly numbers: Uint32Array;
  /** Beside each entry of `numbers`, its TF-IDF weight; 0 unless it is the note's own text. Set by `weigh`. */
  readonly weights: Float32Array;
  private readonly notesByBucket = new Uint16Array(BUCKETS);
  private readonly sortedLines: Uint32Array;
  private readonly sizes: (TextSize | undefined)[];

  constructor(readonly notes: PackedNotes) {
    this.size = notes.paths.length;
    this.numbers = notes.numbers;
    this.weights = new Float32Array(notes.numbers.length);
    this.sizes = new Array<TextSize | undefined>(this.size);

    const { numbers, notesByBucket } = this;
    const lines = new Uint32Array(numbers.length);
    let lineCount = 0;
    for (let note = 0; note < this.size; note++) {
      const [first, end] = [this.firstEntry(note), this.end(note)];
      for (const line of this.section(note, "lines")) lines[lineCount++] = line;
      for (let at = first; at < end; at++) {
        const bucket = bucketIn(numbers[at] ?? 0);
        notesByBucket[bucket] = Math.min(0xffff, (notesByBucket[bucket] ?? 0) + 1);
      }
    }
    this.sortedLines = lines.slice(0, lineCount).sort();
  }

  firstEntry(note: number): number {
    return this.start(note) + (this.numbers[this.start(note) + Layout.ends + Section.wording] ?? 0);
  }

  end(note: number): number {
    return this.start(note + 1);
  }

  header(note: number, field: Exclude<keyof typeof Layout, "ends" | "firstLine">): number {
    return this.numbers[this.start(note) + Layout[field]] ?? 0;
  }

  /** Its entries, but for that of its opening, which only repeats some of them. */
  termCount(note: number): number {
    return this.end(note) - this.firstEntry(note) - Number(this.header(note, "openingHash") !== 0);
  }

  section(note: number, name: keyof typeof Section): Uint32Array {
    return sectionOf(this.numbers, name, this.start(note));
  }

  /** Whether so many notes hold its first line that, even as a sentence, it is a template's. */
  opensWithTemplate(note: number): boolean {
    const line = this.numbers[this.start(note) + Layout.firstLine] ?? 0;
    return this.isHeldBy(line, TEMPLATE_NOTES.sentence);
  }

  notesWith(bucket: number): number {
    return this.notesByBucket[bucket] ?? 0;
  }

  /** From near 0, for a term of every note, to 1. */
  rarity(bucket: number): number {
    const notes = this.size + UNSEEN_NOTES;
    return Math.log(notes / Math.max(1, this.notesWith(bucket))) / Math.log(notes);
  }

  /** Fills in the note's `weights`, once. */
  weigh(note: number): TextSize {
    return (this.sizes[note] ??= this.computeWeights(note));
  }

  /** The weight of a term in a weighed note's text. */
  weightOf(note: number, bucket: number): number {
    const at = this.entryOf(note, bucket);
    return at < 0 ? 0 : (this.weights[at] ?? 0);
  }

  /** How often a note's text has a term, up to 7. */
  usesOf(note: number, bucket: number): number {
    const entry = this.numbers[this.entryOf(note, bucket)] ?? 0;
    return lineIn(entry) < NAME_LINE ? countIn(entry) : 0;
  }

  /** The dot product of two weighed notes' texts. */
  dot(a: number, b: number): number {
    const { numbers, weights } = this;
    const [endA, endB] = [this.end(a), this.end(b)];
    let sum = 0;
    for (let i = this.firstEntry(a), j = this.firstEntry(b); i < endA && j < endB;) {
      const difference = bucketIn(numbers[i] ?? 0) - bucketIn(numbers[j] ?? 0);
      if (difference === 0) sum += (weights[i] ?? 0) * (weights[j] ?? 0);
      i += Number(difference <= 0);
      j += Number(difference >= 0);
    }
    return sum;
  }

  private start(note: number): number {
    return this.notes.starts[note] ?? 0;
  }

  /** -1 if the note lacks the term. */
  private entryOf(note: number, bucket: number): number {
    const at = lowerBound(this.numbers, bucket * 1024, this.firstEntry(note), this.end(note));
    return at < this.end(note) && bucketIn(this.numbers[at] ?? 0) === bucket ? at : -1;
  }

  private computeWeights(note: number): TextSize {
    const first = this.firstEntry(note);
    const lines = this.section(note, "lines");
    const isTemplate = Array.from(lines, (line) => this.isTemplateLine(line));
    let [words, terms, energy] = [0, 0, 0];
    for (let at = first; at < this.end(note); at++) {
      const entry = this.numbers[at] ?? 0;
      const line = lineIn(entry);
      if (line >= NAME_LINE) continue;
      words++;
      if (isTemplate[line]) continue;
      const weight = (COUNT_WEIGHTS[countIn(entry)] ?? 0) * this.rarity(bucketIn(entry));
      this.weights[at] = weight;
      energy += weight * weight;
      terms++;
    }
    return { terms, energy, ownShare: terms / Math.max(1, words) };
  }

  private isTemplateLine(line: number): boolean {
    return this.isHeldBy(line, isLongLine(line) ? TEMPLATE_NOTES.sentence : TEMPLATE_NOTES.label);
  }

  private isHeldBy(line: number, notes: number): boolean {
    const first = lowerBound(this.sortedLines, line, 0, this.sortedLines.length);
    return this.sortedLines[first + notes - 1] === line;
  }
}

function lowerBound(sorted: Uint32Array, value: number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
