import * as z from "zod";
import { budgetSettingsSchema } from "../budget/caps";
import { ownPricesSchema } from "../budget/prices";
import { evidenceSettingsSchema } from "../evidence/settings";
import { providerProfileSchema } from "../models/profile";
import { promptTemplateSchema } from "../models/prompt";
import { anyFolder, folder, withoutBlanks } from "../notes/folder-setting";
import { checkNamingTemplate } from "../notes/names";
import { languageSettingOf, tagOf } from "../ports/language-tag";
import { isInside } from "../ports/vault";
import { isMisspeltRuleKey, privacyRulesShape } from "../privacy/rules";

/** The rules of our own that a setting can break. The settings tab words each. */
export type SettingRule = "address" | "contact" | "folder" | "archive" | "template" | "language";

const rule = (name: SettingRule): string => name;

const folderList = z.array(anyFolder).transform(withoutBlanks).default([]);

/** What a writer is shown of the notes that we find for it. `ask` sends their names until the user has chosen. */
export const VAULT_CONTEXT_MODES = ["passages", "names", "none", "ask"] as const;
export type VaultContextMode = (typeof VAULT_CONTEXT_MODES)[number];

const coreSchema = z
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
    canvasFolder: folder.default("Concepts/Trees"),
    /** The type notes that may instruct a model, by their type's name in lower case. */
    confirmedTypes: z
      .record(z.string(), z.object({ path: z.string(), hash: z.string() }))
      .default({}),
    ...privacyRulesShape,
    /** Neither scanned for duplicates nor adopted with a folder, at whatever depth they lie. */
    templateFolders: folderList.default(["Templates", "模板"]),
    /** Settings without it are from a version that promised to send names only. */
    vaultContext: z.enum(VAULT_CONTEXT_MODES).default("ask"),
    evidence: evidenceSettingsSchema.prefault({}),
    namingTemplate: z.string().refine(checkNamingTemplate, rule("template")).default("{{name}}"),
    /** A new vault starts with `input`. Settings without it are from a version that had only `auto`. */
    noteLanguage: z
      .string()
      .overwrite((text) => languageSettingOf(text, tagOf) ?? text)
      .refine((text) => languageSettingOf(text, tagOf) !== null, rule("language"))
      .default("auto"),
    /** Null keeps snapshots for ever. */
    snapshotRetentionDays: z.int().positive().nullable().default(90),
    /** The same for finished tasks and their traces. */
    historyRetentionDays: z.int().positive().nullable().default(365),
    /** The command line's model when no provider is chosen. Null is the default one. */
    builtInModel: z.string().min(1).nullable().default(null),
    profiles: z.array(providerProfileSchema).default([]),
    prices: ownPricesSchema,
    /** Parts of the bundled prompts that the user replaced, by prompt name. */
    prompts: z.record(z.string(), promptTemplateSchema.partial()).default({}),
  })
  .refine(
    ({ folders, archiveFolder }) =>
      archiveFolder !== "" &&
      Object.values(folders).every((path) => !isInside(path, archiveFolder)),
    { path: ["archiveFolder"], error: rule("archive") },
  )
  .superRefine((settings, context) => {
    for (const key of Object.keys(settings).filter(isMisspeltRuleKey))
      context.addIssue({ code: "custom", path: [key], message: "exclusions? localOnlyFolders?" });
  });

type CoreSettings = z.output<z.ZodObject<typeof coreSchema.shape>>;

/** What follows the user from device to device, in `data.json`. Each feature declares its own keys here. */
export interface Settings extends CoreSettings {
  /** Keys of later versions, and of features that are gone, are kept. */
  [key: string]: unknown;
}

export type SettingsSchema = z.ZodType<Settings>;

export const settingsSchemaWith = (
  shapes: readonly (z.ZodRawShape | undefined)[],
): SettingsSchema =>
  coreSchema.safeExtend(Object.assign({}, ...shapes) as object) as unknown as SettingsSchema;

const embeddingChoiceSchema = z.object({
  providerId: z.string(),
  /** Empty for the preset's. */
  modelName: z.string(),
  /** The server and model that the user agreed to. Another is not called until they agree again. */
  embedderId: z.string(),
  dailyTokens: z.int().positive(),
});

export type EmbeddingChoice = z.infer<typeof embeddingChoiceSchema>;

/** Which profile does the work on one device: a phone cannot reach a desktop's local model. */
export const deviceSettingsSchema = z.looseObject({
  providerId: z.string().nullable().default(null),
  embeddings: embeddingChoiceSchema.nullable().default(null),
  /** Exceptions, by task type. */
  taskProviders: z.record(z.string(), z.string()).default({}),
  budget: budgetSettingsSchema.prefault({}),
});

export type DeviceSettings = z.output<typeof deviceSettingsSchema>;
