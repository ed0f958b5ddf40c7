import * as z from "zod";

/** A vault path, or a name as in a link. Stored without `.md`. */
const noteSetting = (byDefault: string): z.ZodDefault<z.ZodType<string, string>> =>
  z
    .string()
    .transform((text) => {
      const name = text.trim().replace(/^\[\[|\]\]$/g, "");
      return name.replaceAll("\\", "/").replace(/^\.?\/|\.md$/gi, "") || byDefault;
    })
    .default(byDefault);

export const consistencySettingsSchema = z.strictObject({
  mapNote: noteSetting("Concepts/Map"),
  principlesNote: noteSetting("Concepts/Principles"),
  /** Check every revision and merge before it is written. */
  checkChanges: z.boolean().default(true),
  checkNewNotes: z.boolean().default(false),
  /** Whether having no map, or no principles, is a warning. */
  warnWhenUnset: z.boolean().default(true),
});

declare module "../../core/settings/settings" {
  interface Settings {
    consistency: z.output<typeof consistencySettingsSchema>;
  }
}
