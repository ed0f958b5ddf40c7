import * as z from "zod";
import { folder } from "../../core/notes/folder-setting";

export const MOST_ITERATIONS = 50;

export const forgeSettingsSchema = z.strictObject({
  folder: folder.refine((path) => path !== "", "folder").default("Concepts/Workflows"),
  /** Where the ordinary notes that workflows propose go. */
  outputFolder: folder.default("Concepts/Proposed"),
  /** For one whole forge, rehearsals included. */
  tokens: z.int().positive().default(300_000),
  /** Rejections and revisions, together. */
  iterations: z.int().min(1).max(MOST_ITERATIONS).default(6),
  /** How many rounds without progress force a change of strategy, and then a stop. */
  patience: z.int().positive().default(2),
});

export type ForgeSettings = z.output<typeof forgeSettingsSchema>;
