import * as z from "zod";
import { budgetSettingsSchema } from "../budget/caps";
import { ownPricesSchema } from "../budget/prices";
import { rulingSchema } from "../../features/duplicates/ruling";
import { forgeSettingsSchema } from "../../features/forge/settings";
import { lessonSettingsSchema } from "../../features/lessons/settings";
import { bareAddress, parseAddress } from "../models/address";
import { providerProfileSchema } from "../models/profile";
import { promptTemplateSchema } from "../models/prompt";
import { anyFolder, folder, withoutBlanks } from "../notes/folder-setting";
import { checkNamingTemplate } from "../notes/names";
import { LANGUAGES } from "../notes/node-types";
import { isInside } from "../ports/vault";
import { isMisspeltRuleKey, privacyRulesShape } from "../privacy/rules";
import { DEFAULT_LIKELY_THRESHOLD, POSSIBLE_THRESHOLD } from "../similarity/limits";
import { consistencySettingsSchema } from "../../features/consistency/settings";
import { EVIDENCE_KINDS } from "../evidence/evidence-choice";

/** The rules of our own that a setting can break. `i18n/` words each. */
export type SettingRule = "address" | "contact" | "folder" | "archive" | "template";

const rule = (name: SettingRule): string => name;

const folderList = z.array(anyFolder).transform(withoutBlanks).default([]);

const address = z
  .string()
  .trim()
  .refine((text) => text === "" || parseAddress(text)?.password === "", rule("address"))
  // Earlier versions stored a query, which was never sent and may hold a key.
  .overwrite(bareAddress)
  .default("");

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
    canvasFolder: folder.default("Concepts/Trees"),
    ...privacyRulesShape,
    /** Neither scanned for duplicates nor adopted with a folder, at whatever depth they lie. */
    templateFolders: folderList.default(["Templates", "模板"]),
    /** The score from which two notes are likely duplicates, and locked. */
    dedupThreshold: z.number().min(POSSIBLE_THRESHOLD).max(1).default(DEFAULT_LIKELY_THRESHOLD),
    distinctRulings: z.record(z.string(), rulingSchema).default({}),
    /** Where a fact check looks. */
    evidence: z
      .strictObject({
        source: z.enum(EVIDENCE_KINDS).default("provider"),
        folder: anyFolder.default("Sources"),
        /** Empty is Wikipedia in the note's language. */
        wikipediaUrl: address,
        searxngUrl: address,
        /** Told to Wikipedia in a header, which earns a faster pace. */
        contact: z
          .string()
          .trim()
          .regex(/^[!-'*-~]*$/, rule("contact"))
          .default(""),
        /** The user has accepted the terms of Grounding with Google Search. */
        geminiGrounding: z.boolean().default(false),
      })
      .prefault({}),
    consistency: consistencySettingsSchema.prefault({}),
    lessons: lessonSettingsSchema.prefault({}),
    forge: forgeSettingsSchema.prefault({}),
    namingTemplate: z.string().refine(checkNamingTemplate, rule("template")).default("{{name}}"),
    /** `auto` follows the language of the interface. */
    noteLanguage: z.enum(["auto", ...LANGUAGES]).default("auto"),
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

export type Settings = z.output<typeof settingsSchema>;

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
