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

/** JSON values by key, one file to a collection. Null means absent. Owners validate their values. */
export class RecordStore {
  private readonly writes = new PQueue({ concurrency: 1 });

  constructor(private readonly store: JsonStore) {}

  async get(collection: string, key: string): Promise<unknown> {
    return (await this.all(collection)).get(key) ?? null;
  }

  set(collection: string, key: string, value: unknown): Promise<void> {
    return this.writes.add(async () => {
      const records = await this.all(collection);
      if (value === null) records.delete(key);
      else records.set(key, value);
      await this.store.write(pathOf(collection), recordsFormat, { records: [...records] });
    });
  }

  private async all(collection: string): Promise<Map<string, unknown>> {
    return new Map((await this.store.read(pathOf(collection), recordsFormat))?.records);
  }
}
