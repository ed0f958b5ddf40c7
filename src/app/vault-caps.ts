import {
  CAP_UNITS,
  isLooser,
  strictest,
  type Cap,
  type Caps,
  type StandingScope,
} from "../budget/caps";
import { deviceNamesIn, safeDeviceName, type Host } from "../ports/host";
import type { JsonStore } from "../storage/json-store";
import type { DeviceSettings } from "./settings";
import type { SettingsFile } from "./settings-file";
import { capsIn, deviceFile, DEVICES_FOLDER, type StoredSettings } from "./stored-settings";

export interface VaultCapsParts extends StoredSettings {
  readonly host: Host;
  readonly store: JsonStore;
  readonly onChange: () => void;
}

/** The caps in `data.json`. Version 0.1.0 kept them in each device's file, and the strictest of all holds. */
export class VaultCaps {
  private devices = new Map<string, SettingsFile<DeviceSettings>>();

  constructor(private readonly parts: VaultCapsParts) {}

  /** As of the last time that `files` were loaded. */
  get current(): Caps {
    const earlier = [...this.devices.values()].map(({ current }) => current.budget);
    return strictest([capsIn(this.parts.settings.current), ...earlier]);
  }

  /** Every file that may hold a cap. */
  async files(): Promise<[StoredSettings["settings"], ...StoredSettings["device"][]]> {
    const { host, store, settings, device, onChange } = this.parts;
    const others = deviceNamesIn(await store.files.list(DEVICES_FOLDER)).map(
      (name) => [name, this.devices.get(name) ?? deviceFile(host, store, name, onChange)] as const,
    );
    this.devices = new Map([...others, [safeDeviceName(host.device), device]]);
    return [settings, ...this.devices.values()];
  }

  async load(): Promise<void> {
    for (const file of await this.files()) await file.load();
  }

  /** Saves what 0.1.0 left, so that its caps outlive `data/`, and older versions can be told from it. */
  async upgrade(): Promise<void> {
    const { settings } = this.parts;
    if (settings.isUndated || isLooser(capsIn(settings.current), this.current))
      await settings.update((all) => ({ ...all, caps: this.current }));
  }

  /** Changes the units that `cap` names, for every device. */
  async set(scope: StandingScope, cap: Partial<Cap>): Promise<void> {
    const changed = <T extends Caps>(caps: T, units: object): T => ({
      ...caps,
      [scope]: { ...caps[scope], ...units },
    });
    await this.load();
    await this.parts.settings.update((all) => ({ ...all, caps: changed(this.current, cap) }));
    const units = CAP_UNITS.filter((unit) => unit in cap);
    const lifted = Object.fromEntries(units.map((unit) => [unit, null]));
    for (const device of this.devices.values()) {
      if (units.some((unit) => device.current.budget[scope][unit] !== null))
        await device.update((all) => ({ ...all, budget: changed(all.budget, lifted) }));
    }
  }
}
