import { mayHoldKey } from "../models/address";
import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import { settingsSchema, type Settings } from "./settings";

/** These have editors of their own. */
const SIMPLE_KEYS = Object.keys(settingsSchema.shape).filter(
  (key) => !["profiles", "prompts", "prices", "distinctRulings"].includes(key),
);

/** The simple settings by key, such as `noteLanguage` or `folders.Entity`. */
export function flatSettings(settings: Settings): Map<string, unknown> {
  return new Map(
    SIMPLE_KEYS.flatMap((key): [string, unknown][] => {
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
