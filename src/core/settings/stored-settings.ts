import { capsSchema, NO_CAPS, strictest, type Caps } from "../budget/caps";
import { safeDeviceName, type Host } from "../ports/host";
import { rulesAt, RULE_KEYS } from "../privacy/rules";
import type { JsonStore } from "../storage/json-store";
import {
  deviceSettingsSchema,
  settingsSchema,
  type DeviceSettings,
  type Settings,
} from "./settings";
import { withSetting } from "./setting-keys";
import { SettingsFile } from "./settings-file";
import type { Guards } from "./settings-guards";

export interface StoredSettings {
  readonly settings: SettingsFile<Settings>;
  readonly device: SettingsFile<DeviceSettings>;
}

export const DEVICES_FOLDER = "data/devices";

const schemaWithCaps = settingsSchema.superRefine(({ caps }, context) => {
  for (const { path, message } of capsSchema.safeParse(caps).error?.issues ?? [])
    context.addIssue({ code: "custom", path: ["caps", ...path], message });
});

export const capsIn = ({ caps }: Settings): Caps => capsSchema.parse(caps);

const guardsOf = (settings: Settings): Guards => ({
  rules: RULE_KEYS.flatMap((key) => rulesAt(settings, key).map((rule) => [key, rule] as const)),
  caps: capsIn(settings),
});

function withGuards(settings: Settings, { rules, caps }: Guards): Settings {
  let all: Settings = { ...settings, caps: strictest([capsIn(settings), caps]) };
  for (const key of RULE_KEYS) {
    const added = rules.flatMap(([kind, rule]) => (kind === key ? rule : []));
    all = settingsSchema.parse(
      withSetting(all, key, [...new Set([...rulesAt(all, key), ...added])]),
    );
  }
  return all;
}

export const deviceFile = (
  host: Host,
  store: JsonStore,
  name: string,
  onChange: () => void,
): SettingsFile<DeviceSettings> =>
  new SettingsFile({
    ...{ host, store, onChange },
    path: `${DEVICES_FOLDER}/${name}.json`,
    holds: "device",
    format: { name: "device", version: 1, schema: deviceSettingsSchema },
    // A consent that was withdrawn must not come back with an older file.
    guardsOf: ({ embeddings }) => ({
      rules: embeddings || name !== safeDeviceName(host.device) ? [] : [["embeddings", "none"]],
      caps: NO_CAPS,
    }),
  });

/** The vault's settings and this device's. Touches no file. */
export function storedSettings(host: Host, store: JsonStore, onChange: () => void): StoredSettings {
  return {
    settings: new SettingsFile<Settings>({
      ...{ host, store, onChange },
      path: "data.json",
      holds: "settings",
      format: { name: "settings", version: 1, schema: schemaWithCaps },
      ...{ guardsOf, withGuards },
    }),
    device: deviceFile(host, store, safeDeviceName(host.device), onChange),
  };
}
