import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../../manifest.json";
import { isRecord } from "../../core/ports/json";
import { isInside, joinPath } from "../../core/ports/vault";
import { tidyFolderRule } from "../../core/privacy/rules";
import { parseJson } from "../../core/storage/json-store";

export const USUAL_CONFIG_DIR = ".obsidian";

/** Other programs have an `app.json` too, but none of these beside it. */
const OBSIDIAN_FILES = [
  "appearance.json",
  "core-plugins.json",
  "community-plugins.json",
  "workspace.json",
];

export const pluginDirIn = (root: string, configDir: string): string =>
  join(root, configDir, "plugins", manifest.id);

/** None for a folder that is absent or may not be read. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export const hiddenIn = (folder: string): string[] =>
  namesIn(folder).filter((name) => name.startsWith("."));

/** Whether Obsidian has opened the vault with this settings folder. */
export function isObsidians(root: string, configDir: string): boolean {
  const names = namesIn(join(root, configDir));
  const hasOthers = OBSIDIAN_FILES.some((name) => names.includes(name));
  const isKnown = configDir === USUAL_CONFIG_DIR || existsSync(pluginDirIn(root, configDir));
  return names.includes("app.json") ? isKnown || hasOthers : isKnown && hasOthers;
}

/** A setting that keeps notes back or caps spending, and one of its values. */
export type Rule = Readonly<{ key: string; value: string }>;

const FOLDER_KEYS = ["exclusions.folders", "localOnlyFolders"];
const LIST_KEYS = [...FOLDER_KEYS, "exclusions.tags", "exclusions.properties"];
const CAP_KEYS = ["day", "month", "group"].flatMap((scope) => [
  `caps.${scope}.usd`,
  `caps.${scope}.tokens`,
]);
/** Version 0.1.0 kept caps in each device's file. */
const DEVICE_CAP_KEYS = CAP_KEYS.map((key) => key.replace("caps", "budget"));

/** A file that cannot be read may hold any rule, and so counts as one. */
function rulesInFile(file: string, keys: readonly string[]): Rule[] {
  if (!existsSync(file)) return [];
  const stored = parseJson(readFileSync(file, "utf8"));
  if (!isRecord(stored)) return [{ key: file, value: "?" }];
  return keys.flatMap((key) => {
    const found = key
      .split(".")
      .reduce<unknown>((part, name) => (isRecord(part) ? part[name] : null), stored);
    const values = [found]
      .flat()
      .filter((one) => typeof one === "string" || typeof one === "number");
    return values.map((value) => ({ key, value: String(value) }));
  });
}

/** The rules in a plugin folder, read without changing it. `prefix` is put before their folders. */
export function rulesIn(pluginDir: string, prefix = ""): Rule[] {
  const devices = join(pluginDir, "data/devices");
  return [
    ...rulesInFile(join(pluginDir, "data.json"), [...LIST_KEYS, ...CAP_KEYS]).map(
      ({ key, value }) => ({
        key,
        value: FOLDER_KEYS.includes(key) ? joinPath(prefix, tidyFolderRule(value)) : value,
      }),
    ),
    ...namesIn(devices)
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) => rulesInFile(join(devices, name), DEVICE_CAP_KEYS))
      .map(({ key, value }) => ({ key: key.replace(/^budget/, "caps"), value })),
  ];
}

/** Whether `rule` keeps back all that `other` does. */
export function covers(rule: Rule, other: Rule): boolean {
  if (rule.key === "exclusions.folders" && FOLDER_KEYS.includes(other.key))
    return isInside(other.value, rule.value);
  if (rule.key !== other.key) return false;
  if (CAP_KEYS.includes(rule.key)) return Number(rule.value) <= Number(other.value);
  return isInside(other.value, rule.value);
}
