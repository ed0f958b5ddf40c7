import { unitVector, type EmbeddedTexts, type Embedder } from "../../ports/embedder";
import { decodeRow, ROW_SCALE, weightAt, type TokenTable } from "./token-table";
import { piecesOf, wordsOf } from "./tokenizer";

/** Raise it with any change to the tokenizer or to this file that moves a vector. */
const METHOD_VERSION = 1;
const TEXT_CHARACTERS = 4000;
/** Short words are the common ones in any language. From this many bytes on, a word counts in full. */
const FULL_WEIGHT_BYTES = 12;

/** Shorter words are in the vocabulary whatever their language. */
const TELLING_WORD = /^\p{sc=Latn}{4}/u;
/** The shares of telling words that the vocabulary has whole, in other languages and in English. */
const FOREIGN_SHARE = 0.4;
const ENGLISH_SHARE = 0.65;
/** Known words credited to every text, so that a short one full of jargon still counts as English. */
const BENEFIT_OF_DOUBT = 3;

type Term = Readonly<{ row: Int8Array; weight: number }>;

const utf8 = new TextEncoder();

/**
 * Stands in for a word that the model never learned: a direction fixed by its spelling, and nearly at
 * right angles to every other. Texts of such words are as close as the words that they share.
 */
function spelledTerm(word: string, dimensions: number): Term {
  const bytes = utf8.encode(word);
  // FNV-1a seeds a linear congruential generator, whose top bit is the sign.
  let state = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  const row = new Int8Array(dimensions);
  for (let i = 0; i < dimensions; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    row[i] = state < 0 ? -1 : 1;
  }
  return {
    row,
    weight: Math.min(1, (bytes.length + 1) / FULL_WEIGHT_BYTES) / Math.sqrt(dimensions),
  };
}

function add(sum: Float32Array, values: ArrayLike<number>, factor: number): void {
  for (let i = 0; i < values.length; i++) sum[i] = (sum[i] ?? 0) + factor * (values[i] ?? 0);
}

/** Adds up one fixed vector for each token. Word order is lost, and no network runs. */
export class StaticEmbedder implements Embedder {
  readonly id: string;
  readonly isLocal = true;
  /** Small, because a call holds the thread until it ends. */
  readonly batchSize = 64;
  private readonly terms = new Map<string, Term>();
  private readonly dimensions: number;

  constructor(tableName: string, { rows }: TokenTable) {
    this.id = `built-in ${tableName} ${METHOD_VERSION}`;
    rows.forEach(([token, row], rank) =>
      this.terms.set(token, { row: decodeRow(row), weight: weightAt(rank) / ROW_SCALE }),
    );
    this.dimensions = decodeRow(rows[0]?.[1] ?? "").length;
  }

  embed(texts: readonly string[], signal: AbortSignal): Promise<EmbeddedTexts> {
    return new Promise((resolve) => {
      signal.throwIfAborted();
      resolve({ vectors: texts.map((text) => this.vectorOf(text)), inputTokens: null });
    });
  }

  /** The first line names the subject, so it counts as much as all that follows. */
  private vectorOf(whole: string): Float32Array {
    const text = whole.trim().slice(0, TEXT_CHARACTERS);
    const [firstLine = ""] = text.split("\n", 1);
    const titleWords = wordsOf(firstLine);
    const bodyWords = wordsOf(text.slice(firstLine.length));
    const trust = this.trustIn([...titleWords, ...bodyWords]);
    const sum = new Float32Array(this.dimensions);
    for (const words of [titleWords, bodyWords]) {
      add(sum, unitVector(this.sumOf(words, trust)) ?? [], 1);
    }
    return unitVector(sum) ?? this.wordless(text);
  }

  /**
   * From 0 to 1, how far a text is English. The pieces can spell German or Spanish too, but then they
   * say which language it is and little else, and all its texts come out alike.
   */
  private trustIn(words: readonly string[]): number {
    const telling = words.filter((word) => TELLING_WORD.test(word));
    const known = telling.filter((word) => this.terms.has(word));
    const share = (known.length + BENEFIT_OF_DOUBT) / (telling.length + BENEFIT_OF_DOUBT);
    return Math.max(0, Math.min(1, (share - FOREIGN_SHARE) / (ENGLISH_SHARE - FOREIGN_SHARE)));
  }

  /** Each word counts by its pieces as far as they are trusted, and by its spelling for the rest. */
  private sumOf(words: readonly string[], trust: number): Float32Array {
    const counts = new Map<string, number>();
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    const sum = new Float32Array(this.dimensions);
    for (const [word, count] of counts) {
      // The root keeps a repeated word from drowning the others.
      const emphasis = Math.sqrt(count);
      const pieces = piecesOf(word, this.terms);
      const learned = pieces.length > 0 ? trust : 0;
      for (const { row, weight } of pieces) add(sum, row, emphasis * weight * learned);
      if (learned === 1) continue;
      const { row, weight } = spelledTerm(word, this.dimensions);
      add(sum, row, emphasis * weight * (1 - learned));
    }
    return sum;
  }

  private wordless(text: string): Float32Array {
    const { row } = spelledTerm(text, this.dimensions);
    return Float32Array.from(row, (sign) => sign / Math.sqrt(this.dimensions));
  }
}
