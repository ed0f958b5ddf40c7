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

/** The vault's settings and this device's. Touches no file. */
export function storedSettings(host: Host, store: JsonStore, onChange: () => void): StoredSettings {
  return {
    settings: new SettingsFile(
      store,
      "data.json",
      { name: "settings", version: 1, schema: settingsSchema },
      onChange,
    ),
    device: new SettingsFile(
      store,
      `data/devices/${safeDeviceName(host.device)}.json`,
      { name: "device", version: 1, schema: deviceSettingsSchema },
      onChange,
    ),
  };
}
