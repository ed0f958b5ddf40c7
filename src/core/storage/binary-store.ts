import PQueue from "p-queue";
import * as z from "zod";
import type { Clock } from "../ports/clock";
import { digestOf } from "../ports/digest";
import { fromBase64, toBase64 } from "./base64";
import type { Format, JsonStore } from "./json-store";

const FOLDER = "data/files";
/** Small enough to encode and parse without holding up the screen. */
const PART_BYTES = 500_000;

const entrySchema = z.object({
  size: z.int().nonnegative(),
  keptAt: z.number(),
  /** Those whose changes create or remove the file. */
  snapshotIds: z.array(z.string()),
});

export type BinaryEntry = z.infer<typeof entrySchema>;

const entryFormat: Format<BinaryEntry> = { name: "file", version: 1, schema: entrySchema };
const partFormat: Format<{ base64: string }> = {
  name: "file-part",
  version: 1,
  schema: z.object({ base64: z.string() }),
};

/** A stored digest is checked like any other input, since it names files. */
const hashIn = (digest: string): string => /[\da-f]{64}$/.exec(digest)?.[0] ?? "none";
const entryPath = (digest: string): string => `${FOLDER}/${hashIn(digest)}.json`;

const partsOf = (digest: string, size: number): Readonly<{ path: string; start: number }>[] =>
  Array.from({ length: Math.ceil(size / PART_BYTES) }, (_, at) => ({
    path: `${FOLDER}/${hashIn(digest)}-${at + 1}.json`,
    start: at * PART_BYTES,
  }));

/** Whole files by their `digestOf`, each kept once, so that payloads, journals and snapshots hold only that. */
export class BinaryStore {
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(
    private readonly store: JsonStore,
    private readonly clock: Clock,
  ) {}

  /** Gives the digest. The entry is written first and removed last, so that no part is ever left unknown. */
  keep(bytes: Uint8Array): Promise<string> {
    return this.turns.add(async () => {
      const { store, clock } = this;
      const digest = await digestOf(bytes);
      const { snapshotIds = [] } = (await store.read(entryPath(digest), entryFormat)) ?? {};
      const entry = { size: bytes.length, keptAt: clock.now(), snapshotIds };
      await store.write(entryPath(digest), entryFormat, entry);
      if (await this.read(digest)) return digest;
      for (const { path, start } of partsOf(digest, bytes.length)) {
        const base64 = toBase64(bytes.subarray(start, start + PART_BYTES));
        await store.write(path, partFormat, { base64 });
      }
      return digest;
    });
  }

  /** Null unless it is there, and whole. */
  async read(digest: string): Promise<Uint8Array | null> {
    const entry = await this.store.read(entryPath(digest), entryFormat);
    if (!entry) return null;
    const bytes = new Uint8Array(entry.size);
    for (const { path, start } of partsOf(digest, entry.size)) {
      const part = await this.store.read(path, partFormat);
      if (!part || /[^\w+/=]/.test(part.base64)) return null;
      bytes.set(new Uint8Array(fromBase64(part.base64)).subarray(0, entry.size - start), start);
    }
    return (await digestOf(bytes)) === digest ? bytes : null;
  }

  /** Notes that a snapshot needs the file. False unless it can be read back. */
  hold(digest: string, snapshotId: string): Promise<boolean> {
    return this.turns.add(async () => {
      const entry = await this.store.read(entryPath(digest), entryFormat);
      if (!entry) return false;
      const snapshotIds = [...new Set([...entry.snapshotIds, snapshotId])];
      await this.store.write(entryPath(digest), entryFormat, { ...entry, snapshotIds });
      return (await this.read(digest)) !== null;
    });
  }

  /** Removes each file that is not needed. `hash` ends its digest. */
  prune(isNeeded: (hash: string, entry: BinaryEntry) => Promise<boolean>): Promise<void> {
    return this.turns.add(async () => {
      const { store } = this;
      for (const name of await store.files.list(FOLDER)) {
        const [, hash] = /^([\da-f]{64})\.json$/.exec(name) ?? [];
        const entry = hash && (await store.read(entryPath(hash), entryFormat));
        if (!entry || (await isNeeded(hash, entry))) continue;
        for (const { path } of partsOf(hash, entry.size)) await store.remove(path);
        await store.remove(entryPath(hash));
      }
    });
  }
}
