import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { foldPath } from "../../core/ports/vault";
import { hashJson } from "../../core/storage/hash";
import type { RecordCollection } from "../../core/storage/record-store";
import { memberSchema } from "./members";

/** The collection of records. It is kept in the settings, so that rulings follow the user. */
export const DISTINCT_RULINGS = "distinct_rulings";

/** What recognises a note's text under any name: exactly, and after edits. An excluded note has no `print`. */
const textMarks = { bodyHash: z.string(), print: z.string().optional() };

const ruledNoteSchema = memberSchema.extend(textMarks);

/** What recognises a folder under any name: its number of notes, and a few of them, their paths within it hashed. */
const folderMarksSchema = z.object({
  size: z.int(),
  samples: z.array(z.object({ ...textMarks, place: z.number(), depth: z.int().positive() })),
});

export const rulingSchema = z.union([
  z.object({ notes: z.array(ruledNoteSchema) }),
  z.object({
    folders: z.tuple([z.string(), z.string()]),
    marks: z.tuple([folderMarksSchema, folderMarksSchema]).optional(),
  }),
]);

export type RuledNote = z.infer<typeof ruledNoteSchema>;
export type TextMarks = Pick<RuledNote, "bodyHash" | "print">;
export type FolderMarks = z.infer<typeof folderMarksSchema>;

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
