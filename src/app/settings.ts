import * as z from "zod";
import { providerProfileSchema } from "../models/profile";
import { promptTemplateSchema } from "../models/prompt";
import { checkNamingTemplate, toFileName } from "../notes/names";
import { LANGUAGES } from "../notes/node-types";
import { foldPath } from "../ports/vault";

/** The rules of our own that a setting can break. `i18n/` words each. */
export type SettingRule = "folder" | "archive" | "template";

const rule = (name: SettingRule): string => name;

/** As users type it, with either slash and stray ones at the ends. Empty is the vault's root. */
const folder = z
  .string()
  .transform((text) =>
    text
      .split(/[\\/]/)
      .map((part) => part.trim())
      .filter(Boolean),
  )
  .refine(
    (parts) => parts.every((part) => toFileName(part) === part.normalize("NFC")),
    rule("folder"),
  )
  .transform((parts) => parts.join("/"));

/** What follows the user from device to device, in `data.json`. Keys of later versions are kept. */
export const settingsSchema = z
  .looseObject({
    folders: z
      .strictObject({
        Domain: folder.default("Concepts/Domains"),
        Issue: folder.default("Concepts/Issues"),
        Theory: folder.default("Concepts/Theories"),
        Entity: folder.default("Concepts/Entities"),
        Mechanism: folder.default("Concepts/Mechanisms"),
      })
      .prefault({}),
    /** Holds text that was replaced at the user's wish. Its notes are not offered or linked to. */
    archiveFolder: folder.default("Concepts/Archive"),
    namingTemplate: z.string().refine(checkNamingTemplate, rule("template")).default("{{name}}"),
    /** `auto` follows the language of the interface. */
    noteLanguage: z.enum(["auto", ...LANGUAGES]).default("auto"),
    /** Null keeps snapshots for ever. */
    snapshotRetentionDays: z.int().positive().nullable().default(90),
    /** The command line's model when no provider is chosen. Null is the default one. */
    builtInModel: z.string().min(1).nullable().default(null),
    profiles: z.array(providerProfileSchema).default([]),
    /** Parts of the bundled prompts that the user replaced, by prompt name. */
    prompts: z.record(z.string(), promptTemplateSchema.partial()).default({}),
  })
  .refine(
    ({ folders, archiveFolder }) =>
      archiveFolder !== "" &&
      Object.values(folders).every((path) => !isInside(path, archiveFolder)),
    { path: ["archiveFolder"], message: rule("archive") },
  );

export type Settings = z.output<typeof settingsSchema>;

/** Which profile does the work on one device: a phone cannot reach a desktop's local model. */
export const deviceSettingsSchema = z.looseObject({
  providerId: z.string().nullable().default(null),
  /** Exceptions, by task type. */
  taskProviders: z.record(z.string(), z.string()).default({}),
});

export type DeviceSettings = z.output<typeof deviceSettingsSchema>;

const isInside = (path: string, parent: string): boolean =>
  foldPath(`${path}/`).startsWith(foldPath(`${parent}/`));
