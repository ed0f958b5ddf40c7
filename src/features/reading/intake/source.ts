import * as z from "zod";
import type { OutsideFile } from "../../../core/ports/outside-file";
import type { Problem } from "../../../core/ports/problem";

/** A file or folder of the vault. One that `comesAlong` was found in a folder, and not named by the user. */
export type VaultInput = Readonly<{ path: string; comesAlong?: true }>;

/** That, an address that the user typed, or a file from elsewhere. */
export type SourceInput = VaultInput | Readonly<{ address: string }> | OutsideFile;

export const sourceRefSchema = z.object({
  /** Where citations lead: the source's place in the vault, or the one where it will be saved. */
  path: z.string(),
  /** The digest of what is to be saved there, which waits in `razor.binaries`. */
  staged: z.string().optional(),
  /** The text or HTML file of the vault that a source note is made from. */
  madeFrom: z.string().optional(),
});

/** One source, as a task's payload names it. */
export type SourceRef = z.infer<typeof sourceRefSchema>;

export type SkippedSource = Readonly<{ name: string; problem: Problem }>;

/** For a task's `sends`: the files whose privacy rules hold for a source, saved or not. */
export const sourcePaths = ({ path, madeFrom }: SourceRef): string[] =>
  madeFrom === undefined ? [path] : [path, madeFrom];
