import { withoutKeys } from "../models/address";
import { testConnection, type ConnectionReport } from "../models/connection-test";
import { adaptationSchema, type AdaptationStore } from "../models/dialect";
import type { ModelGate } from "../models/gate";
import {
  addressOf,
  assertCapable,
  isLocal,
  serverOf,
  withLocality,
  type Capability,
  type ProviderProfile,
} from "../models/profile";
import { Withdrawn } from "../ports/http";
import { ProblemError, problemOf, type Problem, type ProblemCode } from "../ports/problem";
import type { TaskRecord } from "../queue/task";
import type { DeviceSettings, Settings } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";
import type { RecordStore } from "../storage/record-store";

export interface ProviderOptions {
  /** Does every task in this process, whatever the settings say. */
  readonly forcedProfile?: (settings: Settings) => ProviderProfile | null;
  /** Stands in when this device has chosen nothing. It must be local: no fallback sends text away. */
  readonly fallbackProfile?: (settings: Settings) => ProviderProfile;
}

interface ProviderParts {
  readonly gate: ModelGate;
  readonly settings: SettingsFile<Settings>;
  readonly device: SettingsFile<DeviceSettings>;
  readonly options: ProviderOptions;
  readonly notify: (topic: "settings") => void;
}

/** How a profile's latest call in this process went. Nothing is ever called just to find out. */
export type ProviderHealth = "untried" | "working" | Problem;

/** Refusals of our own, which say nothing of the provider. */
const NEVER_SENT: readonly ProblemCode[] = [
  "budget-exceeded",
  "price-unknown",
  "locality-unknown",
  "prompt-too-long",
  "out-of-tokens",
  "needs-repair",
  "count-not-kept",
  "limit-ignored",
  "search-unbounded",
  "cost-unbounded",
];

/** How long a preview waits for a server to say where its model runs. */
const DETECTION_SECONDS = 3;

/** The user's profiles, and which one does each type of task on this device. */
export class Providers {
  private readonly healthById = new Map<string, ProviderHealth>();

  constructor(private readonly parts: ProviderParts) {
    // A settings file that cannot be written must not cost the reply. This process still knows.
    parts.gate.locality.onForwarded((server) =>
      this.setLocality(server, "remote").catch(() => undefined),
    );
  }

  get profiles(): readonly ProviderProfile[] {
    const { settings, gate } = this.parts;
    return settings.current.profiles.map((profile) => gate.locality.known(profile));
  }

  get choices(): DeviceSettings {
    return this.parts.device.current;
  }

  /** The profile for a task type, or for any task that has no exception. Throws when there is none. */
  profileFor(taskType?: string): ProviderProfile {
    const { settings, options } = this.parts;
    const { providerId, taskProviders } = this.choices;
    const chosen = taskProviders[taskType ?? ""] ?? providerId;
    const profile =
      this.forced ??
      (chosen === null ? options.fallbackProfile?.(settings.current) : this.get(chosen));
    if (!profile) throw new ProblemError({ code: "no-provider" });
    return this.parts.gate.locality.known(profile);
  }

  get(providerId: string): ProviderProfile {
    const profile = this.profiles.find((candidate) => candidate.providerId === providerId);
    if (!profile)
      throw new ProblemError({ code: "provider-not-found", provider: withoutKeys(providerId) });
    return profile;
  }

  /** The profile that goes by this name in this process, where a forced one hides a saved one. */
  inUse(providerId: string): ProviderProfile | undefined {
    const forced = this.forced ? [this.profileFor()] : [];
    return [...forced, ...this.profiles].find((profile) => profile.providerId === providerId);
  }

  /** The one that the user named for when a cap nears. A profile forced on this process has none. */
  cheaper(): ProviderProfile | null {
    const { cheaperProviderId } = this.choices.budget;
    if (this.forced) return null;
    return this.profiles.find(({ providerId }) => providerId === cheaperProviderId) ?? null;
  }

  /** The server of the profile that is forced on this process, if one is. */
  get forcedServer(): string | undefined {
    const { forced } = this;
    return forced ? serverOf(forced) : undefined;
  }

  /** Work that was queued for a server named for one run does not pass by default to a remote provider, or to a download. */
  assertAgreed({ server }: Pick<TaskRecord, "server">, profile: ProviderProfile): void {
    if (server === undefined || this.forcedServer !== undefined) return;
    if (server !== serverOf(profile) && (!isLocal(profile) || profile.apiType === "embedded"))
      throw new ProblemError({ code: "queued-for-another", server, provider: profile.providerId });
  }

  assertCapable(taskType: string, needs: readonly Capability[]): void {
    for (const capability of needs) assertCapable(this.profileFor(taskType), capability);
  }

  /** The profile with what its server tells of where the model runs. One that is off tells nothing. */
  async detect(
    profile: ProviderProfile,
    signal = new AbortController().signal,
  ): Promise<ProviderProfile> {
    const { timeoutSeconds } = profile;
    try {
      const hurried = { ...profile, timeoutSeconds: Math.min(timeoutSeconds, DETECTION_SECONDS) };
      return { ...(await this.parts.gate.locality.detect(hurried, signal)), timeoutSeconds };
    } catch {
      signal.throwIfAborted();
      return this.parts.gate.locality.known(profile);
    }
  }

  /** Records the user's word that a provider keeps notes on this computer. */
  async stateLocal(providerId: string): Promise<void> {
    const profile = this.inUse(providerId) ?? this.get(providerId);
    this.parts.gate.locality.forget(profile);
    this.stateLocalForThisRun(profile);
    await this.setLocality(serverOf(profile), "local");
  }

  /** The same, for this process only. It does not overrule a reply that came from elsewhere. */
  stateLocalForThisRun(profile: ProviderProfile): void {
    this.parts.gate.locality.stateLocal(profile);
  }

  /** Adds or replaces a profile. On a device that has chosen none, it becomes the choice. */
  async save(given: ProviderProfile): Promise<void> {
    const profile = { ...given };
    delete profile.detected;
    if (profile.apiType !== "embedded") addressOf(profile);
    this.parts.gate.locality.forget(profile);
    await this.parts.settings.update(({ profiles, ...settings }) => {
      const index = profiles.findIndex((other) => other.providerId === profile.providerId);
      const kept =
        index === -1 ? [...profiles, profile] : profiles.map((p, i) => (i === index ? profile : p));
      return { ...settings, profiles: kept };
    });
    this.healthById.delete(profile.providerId);
    if (this.choices.providerId === null) await this.choose(profile.providerId);
  }

  /** Tasks that were assigned to it are refused until reassigned: they never pass to another by themselves. */
  async remove(providerId: string): Promise<void> {
    this.get(providerId);
    await this.parts.settings.update((settings) => ({
      ...settings,
      profiles: settings.profiles.filter((profile) => profile.providerId !== providerId),
    }));
    if (this.choices.providerId === providerId) await this.choose(null);
  }

  /** Chooses for one task type, or for all the rest. Null clears the choice. */
  async choose(providerId: string | null, taskType?: string): Promise<void> {
    if (providerId !== null) this.get(providerId);
    await this.parts.device.update((device) => {
      if (taskType === undefined) return { ...device, providerId };
      const choices = Object.entries({ ...device.taskProviders, [taskType]: providerId });
      return {
        ...device,
        taskProviders: Object.fromEntries(choices.filter(([, id]) => id !== null)),
      };
    });
  }

  /** Makes a real structured request, and throws what a task would meet. */
  async test(given: ProviderProfile, signal: AbortSignal): Promise<ConnectionReport> {
    const profile = await this.detect(given, signal);
    return this.observe(profile, signal, testConnection(this.parts.gate, profile, signal));
  }

  listModels(profile: ProviderProfile, signal: AbortSignal): Promise<string[]> {
    return this.parts.gate.listModels(profile, signal);
  }

  healthOf(providerId: string): ProviderHealth {
    return this.healthById.get(providerId) ?? "untried";
  }

  /** Notes how a call to a profile ends. */
  async observe<T>(profile: ProviderProfile, signal: AbortSignal, call: Promise<T>): Promise<T> {
    try {
      const result = await call;
      this.setHealth(profile, "working");
      return result;
    } catch (error) {
      const problem = problemOf(error);
      const wasCalled = !(error instanceof Withdrawn) && !NEVER_SENT.includes(problem.code);
      if (wasCalled && !signal.aborted) this.setHealth(profile, problem);
      throw error;
    }
  }

  private get forced(): ProviderProfile | null {
    return this.parts.options.forcedProfile?.(this.parts.settings.current) ?? null;
  }

  private async setLocality(server: string, is: "local" | "remote"): Promise<void> {
    const isThere = (profile: ProviderProfile): boolean => serverOf(profile) === server;
    if (!this.profiles.some(isThere)) return;
    await this.parts.settings.update((settings) => ({
      ...settings,
      profiles: settings.profiles.map((one) => (isThere(one) ? withLocality(one, is) : one)),
    }));
  }

  private setHealth({ providerId }: ProviderProfile, health: ProviderHealth): void {
    if (this.healthOf(providerId) === health) return;
    this.healthById.set(providerId, health);
    this.parts.notify("settings");
  }
}

const ADAPTATIONS = "provider_adaptations";

/** Where the gate remembers what each server has refused. */
export const adaptationsIn = (records: RecordStore): AdaptationStore => ({
  get: async (key) => adaptationSchema.safeParse(await records.get(ADAPTATIONS, key)).data ?? null,
  set: (key, adaptation) => records.set(ADAPTATIONS, key, adaptation),
});
