import * as z from "zod";
import { DEFAULT_LIKELY_THRESHOLD, POSSIBLE_THRESHOLD } from "../../core/similarity/limits";
import type { SettingGroup } from "../../workbench/feature";
import type { Workbench } from "../../workbench/workbench";
import { rulingSchema, type Ruling } from "./ruling";
import { duplicateWords } from "./words";

export const duplicateSettings = {
  dedupThreshold: z.number().min(POSSIBLE_THRESHOLD).max(1).default(DEFAULT_LIKELY_THRESHOLD),
  distinctRulings: z.record(z.string(), rulingSchema).default({}),
};

declare module "../../core/settings/settings" {
  interface Settings {
    /** The score from which two notes are likely duplicates, and locked. */
    dedupThreshold: number;
    distinctRulings: Record<string, Ruling>;
  }
}

export function settingGroups({ words }: Workbench): SettingGroup[] {
  const { heading, threshold, expected, templateFolders } = duplicateWords(words).settings;
  const rows = [
    { ...threshold, key: "dedupThreshold", expected: expected(POSSIBLE_THRESHOLD) },
    { ...templateFolders, key: "templateFolders" },
  ];
  return [{ heading, rows }];
}
