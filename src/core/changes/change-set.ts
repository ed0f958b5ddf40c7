import * as z from "zod";
import type { FileEdit } from "../ports/vault";
import { collectionSchema } from "../storage/record-store";

/** One stored record's change. Null means absent. */
export type RecordEdit = Readonly<{
  collection: string;
  key: string;
  before: unknown;
  after: unknown;
}>;

/**
 * Everything a task wants changed, as a plain value. Each file and record appears once. A move is a
 * creation followed by a removal, so that the text is never absent.
 */
export type ChangeSet = Readonly<{
  files: readonly FileEdit[];
  records: readonly RecordEdit[];
  /** Removed at the end, in this order, if nothing is left in them. */
  emptiedFolders: readonly string[];
}>;

const modeSchema = z.number().int().min(0).max(0o777).optional();

export const changeSetSchema: z.ZodType<ChangeSet> = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      before: z.string().nullable(),
      after: z.string().nullable(),
      mode: modeSchema,
      formerMode: modeSchema,
      givesWay: z.literal(true).optional(),
      isBinary: z.literal(true).optional(),
    }),
  ),
  records: z.array(
    z.object({
      collection: collectionSchema,
      key: z.string(),
      before: z.unknown(),
      after: z.unknown(),
    }),
  ),
  emptiedFolders: z.array(z.string()),
});

export const fileChanges = (...files: FileEdit[]): ChangeSet => ({
  files,
  records: [],
  emptiedFolders: [],
});

export const NO_CHANGES = fileChanges();

export const isEmpty = ({ files, records, emptiedFolders }: ChangeSet): boolean =>
  files.length + records.length + emptiedFolders.length === 0;

const reversed = <Edit extends FileEdit | RecordEdit>(edits: readonly Edit[]): Edit[] =>
  edits.map((edit) => ({ ...edit, before: edit.after, after: edit.before })).reverse();

/** What takes back `changes`, given the folders that applying them created, outermost first. */
export const invert = (changes: ChangeSet, createdFolders: readonly string[]): ChangeSet => ({
  files: reversed(changes.files).map((edit) =>
    edit.formerMode === undefined
      ? edit
      : { ...edit, mode: edit.formerMode, formerMode: edit.mode },
  ),
  records: reversed(changes.records),
  emptiedFolders: [...createdFolders].reverse(),
});
