import * as z from "zod";
import { folder } from "../../../core/notes/folder-setting";

/** The feature's key `sources` of the settings. */
export const sourceSettingsSchema = z
  .strictObject({ folder: folder.refine((path) => path !== "", "folder").default("Sources") })
  .prefault({});

declare module "../../../core/settings/settings" {
  interface Settings {
    sources: z.output<typeof sourceSettingsSchema>;
  }
}
