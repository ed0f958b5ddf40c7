import { parseAddress } from "../../../core/models/address";
import { PRESETS, type PresetId } from "../../../core/models/presets";
import { isLocal, type ProviderProfile } from "../../../core/models/profile";
import type { SettingsPage } from "./rows";

export const PRESET_IDS = Object.keys(PRESETS) as PresetId[];

export const presetName = ({ text }: SettingsPage, id: PresetId): string =>
  id === "custom" ? text.otherServer : PRESETS[id].displayName;

export const isNameTaken = ({ razor }: SettingsPage, name: string): boolean =>
  razor.providers.profiles.some(({ providerId }) => providerId === name);

/** A preset's profile, under a name that no saved profile has. */
export function newProfile(panel: SettingsPage, id: PresetId): ProviderProfile {
  let providerId: string = id;
  for (let number = 2; isNameTaken(panel, providerId); number++) providerId = `${id}-${number}`;
  return { ...PRESETS[id].profile, providerId };
}

/** Where a profile's requests go, in words. */
export const placeOfProfile = ({ text }: SettingsPage, profile: ProviderProfile): string =>
  isLocal(profile) ? text.thisComputer : (parseAddress(profile.baseUrl)?.host ?? profile.baseUrl);
