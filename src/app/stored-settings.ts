import { capsSchema, NO_CAPS, type Caps } from "../budget/caps";
import { safeDeviceName, type Host } from "../ports/host";
import type { JsonStore } from "../storage/json-store";
import {
  deviceSettingsSchema,
  settingsSchema,
  type DeviceSettings,
  type Settings,
} from "./settings";
import { SettingsFile } from "./settings-file";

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

const privacyRulesIn = ({ exclusions, localOnlyFolders }: Settings): unknown[] =>
  Object.entries({ ...exclusions, localOnlyFolders }).flatMap(([kind, rules]) =>
    [rules].flat().flatMap((rule) => (rule ? [[kind, rule]] : [])),
  );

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
      rules: embeddings || name !== safeDeviceName(host.device) ? [] : ["no embeddings"],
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
      guardsOf: (settings) => ({ rules: privacyRulesIn(settings), caps: capsIn(settings) }),
      withCaps: (settings, caps) => ({ ...settings, caps }),
    }),
    device: deviceFile(host, store, safeDeviceName(host.device), onChange),
  };
}
