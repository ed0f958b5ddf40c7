import * as z from "zod";
import { anyFolder, withoutBlanks } from "../notes/folder-setting";

export const WHOLE_VAULT = "/";

export const LIST_SEPARATOR = /[,，、،;；؛]/;

/** As people write a folder elsewhere: `./Diary`, `Diary/**`, `"Diary"`. A link names a note. */
export function tidyFolderRule(typed: string): string {
  const bare = typed
    .trim()
    .replace(/^["'“](.*)["'”]$/, "$1")
    .replace(/^\[\[(.*?)(?:\.md)?\]\]$/, "$1.md");
  const parts = anyFolder.parse(bare).split("/");
  while (/^\*{1,2}(?:\.md)?$/i.test(parts.at(-1) ?? "")) parts.pop();
  const path = parts.filter((part) => part !== ".").join("/");
  return path === "" && bare !== "" ? WHOLE_VAULT : path;
}

const folderRules = z
  .array(z.string().transform(tidyFolderRule))
  .transform(withoutBlanks)
  .default([]);

const tagsIn = (typed: string): string[] =>
  typed.split(/[\s,，、،;；؛#＃"']+/).map((tag) => tag.replace(/^tag:|\/\**$/g, ""));

/** Part of the settings. */
export const privacyRulesShape = {
  /** Notes that are never indexed or sent, not even by name. */
  exclusions: z
    .strictObject({
      folders: folderRules,
      /** Without `#`. A tag also covers those nested under it, and a last `*` any ending. */
      tags: z
        .array(z.string())
        .transform((typed) => withoutBlanks(typed.flatMap(tagsIn)))
        .default([]),
      /** `name` for any value but false or none, or `name: value`. */
      properties: z.array(z.string().trim()).transform(withoutBlanks).default([]),
    })
    .prefault({}),
  /** Their notes go only to a model on this computer. */
  localOnlyFolders: folderRules,
};

export type PrivacyRules = Readonly<z.output<z.ZodObject<typeof privacyRulesShape>>>;

/** The rules' keys, as `config` names them. */
export const RULE_KEYS = [
  "exclusions.folders",
  "exclusions.tags",
  "exclusions.properties",
  "localOnlyFolders",
] as const;

export type RuleKey = (typeof RULE_KEYS)[number];

export const rulesAt = ({ exclusions, localOnlyFolders }: PrivacyRules, key: RuleKey): string[] =>
  ({
    "exclusions.folders": exclusions.folders,
    "exclusions.tags": exclusions.tags,
    "exclusions.properties": exclusions.properties,
    localOnlyFolders,
  })[key];

export const folderRulesOf = ({ exclusions, localOnlyFolders }: PrivacyRules): string[] => [
  ...new Set([...exclusions.folders, ...localOnlyFolders]),
];

export const withFolderRules = <Rules extends PrivacyRules>(
  rules: Rules,
  change: (rule: string) => readonly string[],
): Rules => {
  const changed = (list: readonly string[]): string[] => [...new Set(list.flatMap(change))];
  return {
    ...rules,
    exclusions: { ...rules.exclusions, folders: changed(rules.exclusions.folders) },
    localOnlyFolders: changed(rules.localOnlyFolders),
  };
};

/** Unknown keys are kept, so a misspelt one would take its rules along unnoticed. */
export const isMisspeltRuleKey = (key: string): boolean =>
  !(key in privacyRulesShape) && /^(?:ex[cs]+lu[ds]|local.?only)/i.test(key);
