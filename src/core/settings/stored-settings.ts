import type * as z from "zod";
import { capsSchema, NO_CAPS, strictest, type Caps } from "../budget/caps";
import { safeDeviceName, type Host } from "../ports/host";
import { RULE_KEYS, rulesAt } from "../privacy/rules";
import type { JsonStore } from "../storage/json-store";
import { withSetting } from "./setting-keys";
import {
  deviceSettingsSchema,
  type DeviceSettings,
  type Settings,
  type SettingsSchema,
} from "./settings";
import { SettingsFile, type SettingsKind } from "./settings-file";
import type { Guards } from "./settings-guards";

export const DEVICES_FOLDER = "data/devices";

function checkCaps({ caps }: Settings, context: z.RefinementCtx): void {
  for (const { path, message } of capsSchema.safeParse(caps).error?.issues ?? [])
    context.addIssue({ code: "custom", path: ["caps", ...path], message });
}

export const capsIn = ({ caps }: Settings): Caps => capsSchema.parse(caps);

const CONTEXT_KEY = "vaultContext";
/** From the looser to the stricter, which implies it. */
const CONTEXT_LIMITS: readonly string[] = ["names", "none"];

const contextLimitsOf = ({ vaultContext }: Settings): string[] =>
  CONTEXT_LIMITS.slice(0, CONTEXT_LIMITS.indexOf(vaultContext) + 1);

const guardsOf = (settings: Settings): Guards => ({
  rules: [
    ...RULE_KEYS.flatMap((key) => rulesAt(settings, key).map((rule) => [key, rule] as const)),
    ...contextLimitsOf(settings).map((limit) => [CONTEXT_KEY, limit] as const),
  ],
  caps: capsIn(settings),
});

function withGuards(schema: SettingsSchema, settings: Settings, { rules, caps }: Guards): Settings {
  let all: Settings = { ...settings, caps: strictest([capsIn(settings), caps]) };
  for (const key of RULE_KEYS) {
    const added = rules.flatMap(([kind, rule]) => (kind === key ? rule : []));
    all = schema.parse(withSetting(all, key, [...new Set([...rulesAt(all, key), ...added])]));
  }
  const limits = [
    ...contextLimitsOf(all),
    ...rules.flatMap(([key, limit]) => (key === CONTEXT_KEY ? limit : [])),
  ];
  const vaultContext = CONTEXT_LIMITS.findLast((limit) => limits.includes(limit));
  return vaultContext ? schema.parse({ ...all, vaultContext }) : all;
}

export function deviceFile(
  host: Host,
  store: JsonStore,
  name: string,
  onChange: () => void,
): SettingsFile<DeviceSettings> {
  const kind: SettingsKind<DeviceSettings> = {
    path: `${DEVICES_FOLDER}/${name}.json`,
    holds: "device",
    format: { name: "device", version: 1, schema: deviceSettingsSchema },
    // A consent that was withdrawn must not come back with an older file.
    guardsOf: ({ embeddings }) => ({
      rules: embeddings || name !== safeDeviceName(host.device) ? [] : [["embeddings", "none"]],
      caps: NO_CAPS,
    }),
  };
  return new SettingsFile(host, store, kind, onChange);
}

/** The vault's settings. Touches no file. */
export function settingsFile(
  host: Host,
  store: JsonStore,
  schema: SettingsSchema,
  whenAbsent: () => Partial<Settings>,
  onChange: () => void,
): SettingsFile<Settings> {
  const kind: SettingsKind<Settings> = {
    path: "data.json",
    holds: "settings",
    format: { name: "settings", version: 1, schema: schema.superRefine(checkCaps) },
    whenAbsent,
    guardsOf,
    withGuards: (settings, guards) => withGuards(schema, settings, guards),
  };
  return new SettingsFile(host, store, kind, onChange);
}
