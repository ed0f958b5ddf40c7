import { mayHoldKey } from "../models/address";
import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import type { Settings } from "./settings";
import type { SettingsFile } from "./settings-file";

/** These have editors of their own. */
const NOT_SIMPLE = ["profiles", "prompts", "prices", "distinctRulings"];

/** The simple settings by key, such as `noteLanguage` or `folders.Entity`: as they are, unless others are given. */
export function flatSettings(
  file: SettingsFile<Settings>,
  settings = file.current,
): Map<string, unknown> {
  const keys = Object.keys(file.defaults()).filter((key) => !NOT_SIMPLE.includes(key));
  return new Map(
    keys.flatMap((key): [string, unknown][] => {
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
  const [outer = key, inner] = key.split(".");
  const group = settings[outer];
  return { ...settings, [outer]: inner && isRecord(group) ? { ...group, [inner]: value } : value };
}
