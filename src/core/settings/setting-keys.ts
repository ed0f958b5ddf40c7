import { mayHoldKey } from "../models/address";
import { isRecord } from "../ports/json";
import { languageSettingOf } from "../ports/language-tag";
import { ProblemError } from "../ports/problem";
import type { Settings } from "./settings";
import type { SettingsFile } from "./settings-file";

/** A table of the user's own entries starts empty, and has an editor of its own, as the profiles do. */
const isSimple = ([key, byDefault]: [string, unknown]): boolean =>
  key !== "profiles" && !(isRecord(byDefault) && Object.keys(byDefault).length === 0);

/** The simple settings by key, such as `noteLanguage` or `folders.Entity`: as they are, unless others are given. */
export function flatSettings(
  file: SettingsFile<Settings>,
  settings = file.current,
): Map<string, unknown> {
  const simple = Object.entries(file.defaults()).filter(isSimple);
  return new Map(
    simple.flatMap(([key]): [string, unknown][] => {
      const value = settings[key];
      if (!isRecord(value)) return [[key, value]];
      return Object.entries(value).map(([inner, innerValue]) => [`${key}.${inner}`, innerValue]);
    }),
  );
}

/** The settings with one such key changed, not yet validated. */
export function withSetting(settings: Settings, key: string, value: unknown): unknown {
  if (key.endsWith("Url") && typeof value === "string" && mayHoldKey(value))
    throw new ProblemError({ code: "invalid-setting", key, detail: "address" });
  if (key === "noteLanguage" && languageSettingOf(String(value)) === null)
    throw new ProblemError({ code: "invalid-setting", key, detail: "language" });
  const [outer = key, inner] = key.split(".");
  const group = settings[outer];
  return { ...settings, [outer]: inner && isRecord(group) ? { ...group, [inner]: value } : value };
}
