import * as z from "zod";
import type { Pacer } from "../ports/pacer";
import { problemOf } from "../ports/problem";
import { fromBase64, toBase64 } from "../storage/base64";
import type { Format, JsonStore } from "../storage/json-store";
import { packNotes } from "./corpus";
import type { Digest } from "./digest";
import { quickHash } from "./hashes";
import type { Likeness } from "./scoring";

const FOLDER = "data/similarity";
const LINKS_PATH = `${FOLDER}/links.json`;
const SHARDS = 64;

const shardOf = (path: string): number => quickHash(path) % SHARDS;
const shardPath = (shard: number): string => `${FOLDER}/notes-${shard}.json`;

/** Base64 of whole numbers of `width` bytes. */
const packed = (width: number): z.ZodType<string> =>
  z.string().refine((text) => {
    const data = text.replace(/==?$/, "");
    return (
      text.length % 4 === 0 &&
      !/[^A-Za-z0-9+/]/.test(data) &&
      ((data.length * 3) >> 2) % width === 0
    );
  });

/** Raise it when `digestOf` changes, so that stored digests are made again. */
const DIGEST_METHOD = 8;

const digestRow = z.tuple([
  z.string(),
  z.string(),
  z.array(z.string()).readonly(),
  z.string(),
  z.string(),
  z.int(),
  z.int().nonnegative(),
]);

const NOTES_FORMAT = {
  name: "similarity-notes",
  version: 1,
  schema: z.object({ method: z.int(), notes: z.array(digestRow), numbers: packed(4) }),
};

const LINK_FIELDS = 7;

const LINKS_FORMAT = {
  name: "similarity-links",
  version: 1,
  schema: z.object({
    method: z.string(),
    drift: z.int(),
    stamps: packed(8),
    links: packed(8 * LINK_FIELDS),
  }),
};

/** The outcome of matching. It stands alone, so it stays true whichever digests were saved beside it. */
export interface Matches {
  /** Names the weights and the embedder. */
  readonly method: string;
  /** How many notes have come, changed or gone since all were matched together. */
  readonly drift: number;
  /** For each note, a hash of its path and content and of whether it had a vector. */
  readonly stamps: Float64Array;
  /** Between positions in `stamps`. */
  readonly links: readonly Likeness[];
}

/** The index on disk. All of it can be made again, so a damaged file is set aside and only costs time. */
export class IndexFiles {
  private readonly unsavedShards = new Set<number>();
  /** Files of a newer version, which must stay as they are. */
  private readonly foreign = new Set<string>();

  constructor(private readonly store: JsonStore) {}

  get hasUnsavedDigests(): boolean {
    return this.unsavedShards.size > 0;
  }

  markUnsaved(path: string): void {
    this.unsavedShards.add(shardOf(path));
  }

  async *readDigests(): AsyncGenerator<Digest[]> {
    for (let shard = 0; shard < SHARDS; shard++) {
      const file = await this.read(shardPath(shard), NOTES_FORMAT);
      if (file?.method !== DIGEST_METHOD) continue;
      const all = new Uint32Array(fromBase64(file.numbers));
      let end = 0;
      const digests = file.notes.map(
        ([path, hash, otherNames, keywords, vectorKey, tokens, length]) => {
          const numbers = all.subarray(end, (end += length));
          return { path, hash, otherNames, keywords, vectorKey, tokens, numbers };
        },
      );
      if (end === all.length) yield digests;
    }
  }

  async writeDigests(digests: Iterable<Digest>, pacer: Pacer): Promise<void> {
    const shards = new Map([...this.unsavedShards].map((shard) => [shard, new Array<Digest>()]));
    for (const digest of digests) shards.get(shardOf(digest.path))?.push(digest);
    for (const [shard, members] of shards) {
      await this.write(shardPath(shard), NOTES_FORMAT, {
        method: DIGEST_METHOD,
        notes: members.map((d): z.infer<typeof digestRow> => [
          d.path,
          d.hash,
          d.otherNames,
          d.keywords,
          d.vectorKey,
          d.tokens,
          d.numbers.length,
        ]),
        numbers: toBase64(packNotes(members).numbers),
      });
      this.unsavedShards.delete(shard);
      if (pacer.isDue) await pacer.pause();
    }
  }

  async readMatches(): Promise<Matches | null> {
    const file = await this.read(LINKS_PATH, LINKS_FORMAT);
    if (!file) return null;
    const table = new Float64Array(fromBase64(file.links));
    const links = Array.from({ length: table.length / LINK_FIELDS }, (_, row): Likeness => {
      const field = (column: number): number => table[row * LINK_FIELDS + column] ?? 0;
      return {
        a: field(0),
        b: field(1),
        odds: field(2),
        atLeast: field(3),
        atMost: field(4),
        text: field(5),
        meaning: field(6),
      };
    });
    return { ...file, stamps: new Float64Array(fromBase64(file.stamps)), links };
  }

  writeMatches({ method, drift, stamps, links }: Matches): Promise<void> {
    const table = new Float64Array(links.length * LINK_FIELDS);
    links.forEach(({ a, b, odds, atLeast, atMost, text, meaning }, row) => {
      table.set([a, b, odds, atLeast, atMost, text, meaning], row * LINK_FIELDS);
    });
    const packedNumbers = { stamps: toBase64(stamps), links: toBase64(table) };
    return this.write(LINKS_PATH, LINKS_FORMAT, { method, drift, ...packedNumbers });
  }

  private async read<T extends object>(path: string, format: Format<T>): Promise<T | null> {
    try {
      return await this.store.read(path, format);
    } catch (error) {
      const { code } = problemOf(error);
      if (code === "newer-format") this.foreign.add(path);
      else if (code !== "damaged-file") throw error;
      return null;
    }
  }

  private async write<T extends object>(
    path: string,
    format: Format<T>,
    contents: T,
  ): Promise<void> {
    if (!this.foreign.has(path)) await this.store.write(path, format, contents);
  }
}
