import { testConnection, type ConnectionReport } from "../models/connection-test";
import type { ModelGate } from "../models/gate";
import { assertCapable, type Capability, type ProviderProfile } from "../models/profile";
import { problemOf, ProblemError, type Problem, type ProblemCode } from "../ports/problem";
import type { DeviceSettings, Settings } from "./settings";
import type { SettingsFile } from "./settings-file";

export interface ProviderParts {
  readonly gate: ModelGate;
  readonly settings: SettingsFile<Settings>;
  readonly device: SettingsFile<DeviceSettings>;
  /** Does every task in this process, whatever the settings say. */
  readonly forcedProfile?: (settings: Settings) => ProviderProfile | null;
  /** Stands in when this device has chosen nothing. It must be local: no fallback sends text away. */
  readonly fallbackProfile?: (settings: Settings) => ProviderProfile;
  readonly notify: () => void;
}

/** How a profile's latest call in this process went. Nothing is ever called just to find out. */
export type ProviderHealth = "untried" | "working" | Problem;

/** Refusals of our own, which say nothing of the provider. */
const NEVER_SENT: readonly ProblemCode[] = [
  "budget-exceeded",
  "price-unknown",
  "prompt-too-long",
  "needs-repair",
  "count-not-kept",
];

/** The user's profiles, and which one does each type of task on this device. */
export class Providers {
  private readonly healthById = new Map<string, ProviderHealth>();

  constructor(private readonly parts: ProviderParts) {}

  get profiles(): readonly ProviderProfile[] {
    return this.parts.settings.current.profiles;
  }

  get choices(): DeviceSettings {
    return this.parts.device.current;
  }

  /** The profile for a task type, or for any task that has no exception. Throws when there is none. */
  profileFor(taskType?: string): ProviderProfile {
    const { settings, forcedProfile, fallbackProfile } = this.parts;
    const { providerId, taskProviders } = this.choices;
    const chosen = taskProviders[taskType ?? ""] ?? providerId;
    const profile =
      forcedProfile?.(settings.current) ??
      (chosen === null ? fallbackProfile?.(settings.current) : this.get(chosen));
    if (!profile) throw new ProblemError({ code: "no-provider" });
    return profile;
  }

  get(providerId: string): ProviderProfile {
    const profile = this.profiles.find((candidate) => candidate.providerId === providerId);
    if (!profile) throw new ProblemError({ code: "provider-not-found", provider: providerId });
    return profile;
  }

  /** The one that the user named for when a cap nears. A profile forced on this process has none. */
  cheaper(): ProviderProfile | null {
    const { settings, forcedProfile } = this.parts;
    const { cheaperProviderId } = this.choices.budget;
    if (forcedProfile?.(settings.current)) return null;
    return this.profiles.find(({ providerId }) => providerId === cheaperProviderId) ?? null;
  }

  assertCapable(taskType: string, needs: readonly Capability[]): void {
    for (const capability of needs) assertCapable(this.profileFor(taskType), capability);
  }

  /** Adds or replaces a profile. On a device that has chosen none, it becomes the choice. */
  async save(profile: ProviderProfile): Promise<void> {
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
  test(profile: ProviderProfile, signal: AbortSignal): Promise<ConnectionReport> {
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
      const wasCalled = !NEVER_SENT.includes(problem.code);
      if (wasCalled && !signal.aborted) this.setHealth(profile, problem);
      throw error;
    }
  }

  private setHealth({ providerId }: ProviderProfile, health: ProviderHealth): void {
    if (this.healthOf(providerId) === health) return;
    this.healthById.set(providerId, health);
    this.parts.notify();
  }
}
