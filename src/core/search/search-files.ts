import * as z from "zod";
import type { Pacer } from "../ports/pacer";
import { onProblem } from "../ports/problem";
import { fromBase64, toBase64 } from "../storage/base64";
import type { JsonStore } from "../storage/json-store";
import { CacheFolder, piecedSchema } from "./cache-folder";
import { fingerprint } from "./fingerprint";
import type { IndexedNote, IndexSegment } from "./segment";
import { decodedNumbers, encodedPieces, sizesOf } from "./segment-bytes";

const FOLDER = "data/search";
const STAMPS = "stamps.json";
const SEGMENT_NAME = /^[\da-f]+\.json$/;

/** Raise it with any change to what `buildSegment` makes of a note, so that stored segments are made again. */
const METHOD = 8;

const segmentSchema = piecedSchema.extend({
  method: z.literal(METHOD),
  notes: z.array(z.tuple([z.string(), z.number(), z.number(), z.string().nullable()])),
  sizes: z.array(z.int().nonnegative()).length(9),
});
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

  constructor(store: JsonStore) {
    this.cache = new CacheFolder(store, FOLDER);
  }

  async hasSegments(): Promise<boolean> {
    return (await this.list()).length > 0;
  }

  /** The notes that the folder holds just now, whichever process put them there. */
  async readNotes(pacer: Pacer): Promise<IndexedNote[]> {
    const own = new Map(this.saved?.map((segment) => [this.nameOf(segment), segment.notes]));
    const found = new Map<string, readonly IndexedNote[]>();
    const names = (await this.list()).filter((one) => SEGMENT_NAME.test(one));
    for (const name of names) {
      if (pacer.isDue) await pacer.pause();
      const notes = own.get(name) ?? this.notes.get(name) ?? (await this.notesOf(name));
      if (notes) found.set(name, notes);
    }
    await this.cache.remove(names.filter((name) => !found.has(name)));
    this.notes = found;
    return [...found.values()].flat();
  }

  async readSegments(pacer: Pacer): Promise<readonly IndexSegment[]> {
    const segments: IndexSegment[] = [];
    const names = (await this.list().catch(onProblem([]))).sort();
    for (const name of names.filter((one) => SEGMENT_NAME.test(one))) {
      const segment = await this.segmentAt(name, pacer);
      if (segment && this.nameOf(segment) === name) segments.push(segment);
    }
    const sound = new Set(segments.map((segment) => this.nameOf(segment)));
    // At once, since a damaged file has the name of the segment that is to replace it.
    await this.cache.remove(names.filter((name) => !sound.has(name))).catch(onProblem(undefined));
    return (this.saved = segments);
  }

  /** Makes the folder hold just these. Removal comes first, so that a full disk keeps nothing that is withheld. */
  async writeSegments(segments: readonly IndexSegment[], pacer: Pacer): Promise<void> {
    if (segments === this.saved) return;
    const wanted = new Map(segments.map((segment) => [this.nameOf(segment), segment]));
    const present = new Set(await this.list());
    await this.cache.remove([...present].filter((name) => !wanted.has(name)));
    for (const [name, segment] of wanted) {
      if (present.has(name)) continue;
      await this.cache.write(name, SEGMENT_FORMAT, {
        method: METHOD,
        notes: rowsOf(segment),
        sizes: sizesOf(segment),
        ...(await this.cache.writePieces(name, encodedPieces(segment), pacer)),
      });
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

  /** Null if it is damaged. */
  private async segmentAt(name: string, pacer: Pacer): Promise<IndexSegment | null> {
    const stored = await this.cache.read(name, SEGMENT_FORMAT);
    const pieces = stored && (await this.cache.readPieces(name, stored, pacer));
    const numbers = pieces && (await decodedNumbers(pieces, stored.sizes, pacer));
    return numbers && { notes: notesIn(stored), ...numbers };
  }

  private async notesOf(name: string): Promise<IndexedNote[] | null> {
    const stored = await this.cache.read(name, SEGMENT_FORMAT);
    return stored && notesIn(stored);
  }

  private async list(): Promise<string[]> {
    return (await this.cache.list()).filter((name) => name !== STAMPS);
  }
}
