import type { ModelGate } from "../models/gate";
import { isLocal, localityOf, type ProviderProfile } from "../models/profile";
import type { Recipient } from "../privacy/way-out";

/** A profile as the way out sees it. The server is asked whether it forwards the model. */
export const recipientOf = (
  gate: ModelGate,
  profile: ProviderProfile,
  signal = new AbortController().signal,
): Recipient => ({
  isLocal: () => gate.locality.detect(profile, signal).then(isLocal),
  inDoubt: localityOf(profile) === "unknown" ? profile.providerId : undefined,
});

/** Several profiles that may each be sent the same notes, as they are described. Calls no server. */
export function recipientAmong(profiles: readonly ProviderProfile[]): Recipient {
  const others = profiles.filter((profile) => !isLocal(profile));
  const mayBeLocal = others.every((profile) => localityOf(profile) === "unknown");
  return {
    isLocal: () => Promise.resolve(others.length === 0),
    inDoubt: mayBeLocal ? others[0]?.providerId : undefined,
  };
}
