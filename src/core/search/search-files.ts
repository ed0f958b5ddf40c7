import * as z from "zod";
import { onProblem } from "../ports/problem";
import type { Pacer } from "../similarity/jobs";
import { fromBase64, toBase64 } from "../storage/base64";
import { CacheFolder, GIT_IGNORE } from "../storage/cache-folder";
import type { JsonStore } from "../storage/json-store";
import { fingerprint } from "./fingerprint";
import type { Postings } from "./postings";
import type { IndexedNote, IndexSegment } from "./segment";

const FOLDER = "data/search";
const STAMPS = "stamps.json";
/** In characters. So much is encoded in one task, and written in the next. */
const LARGE_LISTS = 2_000_000;
const SEGMENT_NAME = /^[\da-f]+\.json$/;

/** Raise it with any change to what `buildSegment` makes of a note, so that stored segments are made again. */
const METHOD = 2;

const postingsSchema = z.object({ terms: z.string(), offsets: z.string(), lists: z.string() });

const segmentSchema = z.object({
  method: z.literal(METHOD),
  notes: z.array(z.tuple([z.string(), z.number(), z.number(), z.string().nullable()])),
  texts: postingsSchema,
  forms: postingsSchema,
  firstTexts: z.string(),
  lengths: z.string(),
  places: z.string(),
  checksum: z.number(),
});
type StoredPostings = z.infer<typeof postingsSchema>;
type StoredSegment = z.infer<typeof segmentSchema>;

const SEGMENT_FORMAT = { name: "search-segment", version: 1, schema: segmentSchema };
const STAMPS_FORMAT = {
  name: "search-stamps",
  version: 1,
  schema: z.object({ stamps: z.string(), checksum: z.number() }),
};

const rowsOf = ({ notes }: IndexSegment): StoredSegment["notes"] =>
  notes.map(({ path, version, characters, vectorKey }) => [path, version, characters, vectorKey]);

const notesIn = ({ notes }: StoredSegment): IndexedNote[] =>
  notes.map(([path, version, characters, vectorKey]) => ({ path, version, characters, vectorKey }));

function checksumOf({ texts, forms, firstTexts, lengths, places }: IndexSegment): number {
  const postings = [texts, forms].flatMap(({ terms, offsets, lists }) => [terms, offsets, lists]);
  let sum = 0;
  for (const numbers of [...postings, firstTexts, lengths, places]) {
    const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
    for (let at = 0; at < bytes.length; at++) sum = Math.imul(sum ^ (bytes[at] ?? 0), 0x01000193);
    sum ^= bytes.length;
  }
  return sum;
}

const encodePostings = ({ terms, offsets, lists }: Postings): StoredPostings => ({
  terms: toBase64(terms),
  offsets: toBase64(offsets),
  lists: toBase64(lists),
});

const encodeSegment = (segment: IndexSegment): StoredSegment => ({
  method: METHOD,
  notes: rowsOf(segment),
  texts: encodePostings(segment.texts),
  forms: encodePostings(segment.forms),
  firstTexts: toBase64(segment.firstTexts),
  lengths: toBase64(segment.lengths),
  places: toBase64(segment.places),
  checksum: checksumOf(segment),
});

const numbersIn = (base64: string): Uint32Array => new Uint32Array(fromBase64(base64));

const decodePostings = ({ terms, offsets, lists }: StoredPostings): Postings => ({
  terms: numbersIn(terms),
  offsets: numbersIn(offsets),
  lists: new Uint8Array(fromBase64(lists)),
});

/** Null if it is damaged. */
function decodeSegment(stored: StoredSegment): IndexSegment | null {
  try {
    const segment = {
      notes: notesIn(stored),
      texts: decodePostings(stored.texts),
      forms: decodePostings(stored.forms),
      firstTexts: numbersIn(stored.firstTexts),
      lengths: numbersIn(stored.lengths),
      places: numbersIn(stored.places),
    };
    return checksumOf(segment) === stored.checksum ? segment : null;
  } catch {
    // It is not base64, or not of whole numbers.
    return null;
  }
}

/**
 * The index on disk. A segment is named after its notes and true by itself, so any mix of them from any
 * processes is sound, and no lock is needed. Whatever is lost, damaged or refused only costs time.
 * A damaged file is deleted, since a copy would outlive the exclusion of its notes.
 */
export class SearchFiles {
  private readonly names = new WeakMap<IndexSegment, string>();
  private readonly cache: CacheFolder;
  /** What the folder holds, as far as this process knows. Null if it holds anything else. */
  private saved: readonly IndexSegment[] | null = null;
  /** By the name of their segment, which holds no others for as long as it exists. */
  private notes = new Map<string, readonly IndexedNote[]>();

  constructor(private readonly store: JsonStore) {
    this.cache = new CacheFolder(store, FOLDER);
  }

  async hasSegments(): Promise<boolean> {
    return (await this.list()).length > 0;
  }

  /** The notes that the folder holds just now, whichever process put them there. */
  async readNotes(pacer: Pacer): Promise<IndexedNote[]> {
    const own = new Map(this.saved?.map((segment) => [this.nameOf(segment), segment.notes]));
    const found = new Map<string, readonly IndexedNote[]>();
    for (const name of (await this.list()).filter((one) => SEGMENT_NAME.test(one))) {
      if (pacer.isDue) await pacer.pause();
      const notes = own.get(name) ?? this.notes.get(name) ?? (await this.notesOf(name));
      if (notes) found.set(name, notes);
      else if (!this.cache.foreign.has(name)) await this.remove(name);
    }
    this.notes = found;
    return [...found.values()].flat();
  }

  async readSegments(pacer: Pacer): Promise<readonly IndexSegment[]> {
    const segments: IndexSegment[] = [];
    const names = (await this.list().catch(onProblem([]))).sort();
    for (const name of names.filter((one) => SEGMENT_NAME.test(one))) {
      const stored = await this.cache.read(name, SEGMENT_FORMAT);
      if (pacer.isDue) await pacer.pause();
      const segment = stored && decodeSegment(stored);
      if (segment && this.nameOf(segment) === name) segments.push(segment);
    }
    const sound = new Set(segments.map((segment) => this.nameOf(segment)));
    const others = names.filter((name) => !sound.has(name) && !this.cache.foreign.has(name));
    // At once, since a damaged file has the name of the segment that is to replace it.
    for (const name of others) await this.remove(name).catch(onProblem(undefined));
    return (this.saved = segments);
  }

  /** Makes the folder hold just these. Removal comes first, so that a full disk keeps nothing that is withheld. */
  async writeSegments(segments: readonly IndexSegment[], pacer: Pacer): Promise<void> {
    if (segments === this.saved) return;
    const wanted = new Map(segments.map((segment) => [this.nameOf(segment), segment]));
    const present = new Set(await this.list());
    for (const name of present)
      if (!wanted.has(name) && !this.cache.foreign.has(name)) await this.remove(name);
    for (const [name, segment] of wanted) {
      if (present.has(name)) continue;
      const stored = encodeSegment(segment);
      // A long PDF makes a segment of several times the usual size.
      if (pacer.isDue || stored.texts.lists.length > LARGE_LISTS) await pacer.pause();
      await this.cache.write(name, SEGMENT_FORMAT, stored);
      if (pacer.isDue) await pacer.pause();
    }
    this.saved = segments;
  }

  async readStamps(): Promise<Float64Array> {
    const stored = await this.cache.read(STAMPS, STAMPS_FORMAT);
    const isSound = stored !== null && stored.checksum === fingerprint(stored.stamps);
    return new Float64Array(fromBase64(isSound ? stored.stamps : ""));
  }

  writeStamps(numbers: Float64Array): Promise<void> {
    const stamps = toBase64(numbers);
    return this.cache.write(STAMPS, STAMPS_FORMAT, { stamps, checksum: fingerprint(stamps) });
  }

  private nameOf(segment: IndexSegment): string {
    const name =
      this.names.get(segment) ??
      `${fingerprint(JSON.stringify([METHOD, rowsOf(segment)])).toString(16)}.json`;
    this.names.set(segment, name);
    return name;
  }

  private async notesOf(name: string): Promise<IndexedNote[] | null> {
    const stored = await this.cache.read(name, SEGMENT_FORMAT);
    return stored && notesIn(stored);
  }

  private async list(): Promise<string[]> {
    const names = await this.store.files.list(FOLDER);
    return names.filter((name) => ![STAMPS, GIT_IGNORE].includes(name));
  }

  private remove(name: string): Promise<void> {
    return this.store.files.remove(`${FOLDER}/${name}`);
  }
}
