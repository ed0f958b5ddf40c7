import * as z from "zod";
import { folder } from "../../core/notes/folder-setting";

export const lessonSettingsSchema = z.strictObject({
  folder: folder.refine((path) => path !== "", "folder").default("Concepts/Lessons"),
  /** The most that lessons add to one prompt. 0 sends none. */
  promptTokens: z.int().nonnegative().default(600),
  /** Whether a correction is followed by "why?". */
  askWhy: z.boolean().default(true),
  /** Whether tasks add candidates by themselves. */
  fromTasks: z.boolean().default(true),
});

export type LessonSettings = z.output<typeof lessonSettingsSchema>;
