import * as z from "zod";

export const forgeSettingsSchema = z.strictObject({});
