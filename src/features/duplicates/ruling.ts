import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { foldPath } from "../../core/ports/vault";
import { hashJson } from "../../core/storage/hash";
import type { RecordCollection } from "../../core/storage/record-store";
import { memberSchema } from "./members";

/** The collection of records. It is kept in the settings, so that rulings follow the user. */
export const DISTINCT_RULINGS = "distinct_rulings";

export const rulingSchema = z.union([
  /** `bodyHash` recognises an ordinary note after a rename. */
  z.object({ notes: z.array(memberSchema.extend({ bodyHash: z.string() })) }),
  z.object({ folders: z.tuple([z.string(), z.string()]) }),
]);

/** The user's word that these notes, or any two notes from these two folders, are different concepts. */
export type Ruling = z.infer<typeof rulingSchema>;

export const namesIn = (ruling: Ruling): string[] =>
  "notes" in ruling
    ? ruling.notes.map(({ path }) => path)
    : ruling.folders.map((folder) => `${folder}/`);

export function keyOf(ruling: Ruling): string {
  const names = "folders" in ruling ? namesIn(ruling).map(foldPath) : namesIn(ruling);
  return hashJson(names.sort()).slice(0, 16);
}

/** Rulings are records like any other to a change set, but live in the settings. */
export const rulingRecords = ({ settings }: Razor): RecordCollection => ({
  async read() {
    await settings.load();
    return new Map(Object.entries(settings.current.distinctRulings));
  },
  write: (records) =>
    settings.update((current) => ({ ...current, distinctRulings: Object.fromEntries(records) })),
});
