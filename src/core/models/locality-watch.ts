import type { Clock } from "../ports/clock";
import { problemOf, type ProblemCode } from "../ports/problem";
import type { Connection } from "./connection";
import { withDeadline } from "./lane";
import { listedLocality } from "./ollama-adapter";
import {
  isLocal,
  localityOf,
  modelKey,
  serverOf,
  statementOf,
  withLocality,
  type Locality,
  type ProviderProfile,
} from "./profile";

/** A model can be replaced under its name at any time. */
const FRESH_MS = 5000;

/** The faults of a server that is there, and has no list of Ollama's kind. */
const NO_LIST: readonly ProblemCode[] = ["wrong-address", "not-an-api"];
const NO_ANSWER: readonly ProblemCode[] = ["unreachable", "timed-out"];

/** `silent`: the server does not say where its models run. */
type Answer = Locality | "silent";

/** What this process has learnt of where models run. */
export class LocalityWatch {
  private readonly answers = new Map<string, Readonly<{ answer: Answer; at: number }>>();
  private readonly servers = new Map<string, "local" | "remote">();
  private readonly listeners: ((server: string) => Promise<void>)[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly connect: (profile: ProviderProfile) => Connection,
  ) {}

  /** The profile with all that is known of it. Asks nothing. */
  known(given: ProviderProfile): ProviderProfile {
    const stated = this.servers.get(serverOf(given));
    const profile = stated && statementOf(given) !== "remote" ? withLocality(given, stated) : given;
    const answer = this.answers.get(modelKey(profile))?.answer;
    if (!answer) return profile;
    const unlisted = statementOf(profile) === "local" ? "local" : "unknown";
    const is = answer === "silent" ? unlisted : answer;
    return { ...profile, detected: { modelKey: modelKey(profile), is } };
  }

  /**
   * Asks a server that passes for local where it runs the model. The request holds no text, not even
   * the model's name. Throws what a call would meet when the server cannot be reached.
   */
  async detect(given: ProviderProfile, signal: AbortSignal): Promise<ProviderProfile> {
    const profile = { ...this.known(given), detected: undefined };
    const key = modelKey(profile);
    const isFresh = this.clock.now() - (this.answers.get(key)?.at ?? -Infinity) < FRESH_MS;
    if (profile.apiType !== "embedded" && isLocal(profile) && !isFresh) {
      const answer = await this.ask(profile, signal);
      this.answers.set(key, { answer, at: answer === "unknown" ? -Infinity : this.clock.now() });
    }
    return this.known(profile);
  }

  /** The user's word on a profile's server. It does not overrule a reply that came from elsewhere. */
  stateLocal(profile: ProviderProfile): void {
    if (!this.servers.has(serverOf(profile))) this.servers.set(serverOf(profile), "local");
  }

  forget(profile: ProviderProfile): void {
    this.servers.delete(serverOf(profile));
    this.answers.delete(modelKey(profile));
  }

  /** A reply came from another host. Unless that was expected, nothing at this server is trusted again. */
  async sawForwarded(profile: ProviderProfile): Promise<void> {
    if (localityOf(this.known(profile)) === "remote") return;
    this.servers.set(serverOf(profile), "remote");
    for (const listener of this.listeners) await listener(serverOf(profile));
  }

  onForwarded(listener: (server: string) => Promise<void>): void {
    this.listeners.push(listener);
  }

  /** Any server is asked in Ollama's way, since Ollama also speaks OpenAI's API. */
  private async ask(profile: ProviderProfile, signal: AbortSignal): Promise<Answer> {
    const connection = this.connect(profile);
    try {
      const listed = await withDeadline(this.clock, profile, signal, (limited) =>
        listedLocality(connection, limited),
      );
      return listed ?? "silent";
    } catch (error) {
      const { code } = problemOf(error);
      if (signal.aborted || NO_ANSWER.includes(code)) throw error;
      return profile.apiType === "ollama" && !NO_LIST.includes(code) ? "unknown" : "silent";
    }
  }
}
