import * as z from "zod";

export const lessonSettingsSchema = z.strictObject({});
