import PQueue from "p-queue";
import * as z from "zod";
import type { Format, JsonStore } from "./json-store";

export const collectionSchema = z.string().regex(/^[a-z_]+$/);

const recordsFormat: Format<{ records: [string, unknown][] }> = {
  name: "records",
  version: 1,
  schema: z.object({ records: z.array(z.tuple([z.string(), z.unknown()])) }),
};

const pathOf = (collection: string): string => `data/${collectionSchema.parse(collection)}.json`;

type RecordAddress = Readonly<{ collection: string; key: string }>;

/** A collection that is kept somewhere other than in a file of its own. */
export interface RecordCollection {
  read(): Promise<Map<string, unknown>>;
  write(records: ReadonlyMap<string, unknown>): Promise<void>;
}

/** JSON values by key, one file to a collection. Null means absent. Owners validate their values. */
export class RecordStore {
  private readonly writes = new PQueue({ concurrency: 1 });
  private readonly elsewhere = new Map<string, RecordCollection>();

  constructor(private readonly store: JsonStore) {}

  keepIn(name: string, collection: RecordCollection): void {
    this.elsewhere.set(name, collection);
  }

  async get(collection: string, key: string): Promise<unknown> {
    return (await this.collection(collection).read()).get(key) ?? null;
  }

  all(collection: string): Promise<Map<string, unknown>> {
    return this.collection(collection).read();
  }

  /** The values at many addresses, in their order, for one read of each collection. */
  async getMany(addresses: readonly RecordAddress[]): Promise<unknown[]> {
    const collections = await this.collectionsOf(addresses);
    return addresses.map(({ collection, key }) => collections.get(collection)?.get(key) ?? null);
  }

  set(collection: string, key: string, value: unknown): Promise<void> {
    return this.setMany([{ collection, key, after: value }]);
  }

  /** Writes each collection once. */
  setMany(edits: readonly (RecordAddress & Readonly<{ after: unknown }>)[]): Promise<void> {
    return this.writes.add(async () => {
      const collections = await this.collectionsOf(edits);
      for (const { collection, key, after } of edits) {
        if (after === null) collections.get(collection)?.delete(key);
        else collections.get(collection)?.set(key, after);
      }
      for (const [collection, records] of collections) {
        await this.collection(collection).write(records);
      }
    });
  }

  private async collectionsOf(
    addresses: readonly RecordAddress[],
  ): Promise<Map<string, Map<string, unknown>>> {
    const collections = new Map<string, Map<string, unknown>>();
    for (const { collection } of addresses) {
      if (!collections.has(collection))
        collections.set(collection, await this.collection(collection).read());
    }
    return collections;
  }

  private collection(name: string): RecordCollection {
    const { store, elsewhere } = this;
    return (
      elsewhere.get(name) ?? {
        read: async () => new Map((await store.read(pathOf(name), recordsFormat))?.records),
        write: (records) => store.write(pathOf(name), recordsFormat, { records: [...records] }),
      }
    );
  }
}
