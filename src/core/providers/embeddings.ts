import type { Ledger } from "../budget/ledger";
import type { ModelGate } from "../models/gate";
import type { Embedder } from "../ports/embedder";
import { embeddingProfile } from "../models/presets";
import type { ProviderProfile } from "../models/profile";
import type {
  BuiltInEmbeddings,
  DownloadOptions,
} from "../models/static-model/built-in-embeddings";
import { problemOf, ProblemError, type Problem } from "../ports/problem";
import type { Privacy } from "../privacy/privacy";
import type { WayOut } from "../privacy/way-out";
import { inProcess, type Embedding } from "../similarity/note-embedder";
import type { SimilarityIndex } from "../similarity/similarity-index";
import { costOf, type Rates } from "../trace/charges";
import { recipientOf } from "./recipient";
import type { Providers } from "./providers";
import type { Repairs } from "../budget/repairs";
import type { DeviceSettings, EmbeddingChoice } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";

export type EmbeddingModel = Readonly<{ profile: ProviderProfile; modelName: string }>;

export interface EmbeddingParts {
  readonly gate: ModelGate;
  readonly builtIn: BuiltInEmbeddings;
  readonly providers: Providers;
  readonly device: SettingsFile<DeviceSettings>;
  readonly privacy: Privacy;
  readonly wayOut: WayOut;
  readonly ledger: Ledger;
  readonly repairs: Repairs;
  readonly ratesFor: (profile: ProviderProfile) => Rates | null;
  readonly withClaim: <T>(work: () => Promise<T>) => Promise<T>;
  /** A throwaway index that would use this embedding, to count what it lacks. */
  readonly indexWith: (embedding: Embedding) => SimilarityIndex;
  readonly onChange: () => void;
}

export interface EmbeddingCost {
  readonly notes: number;
  readonly tokens: number;
  /** Null when the price is unknown. */
  readonly usd: number | null;
}

export const DEFAULT_DAILY_TOKENS = 2_000_000;

/** Where the meaning of notes comes from: a provider if the user switched one on, else the built-in model if downloaded. */
export class Embeddings {
  /** What the index uses. Set by `prepare`. */
  current: Embedding | null = null;
  /** Why `current` is null though a model was chosen. Scans go on by names and words meanwhile. */
  problem: Problem | null = null;
  private forced: EmbeddingModel | null = null;
  private isWithheld = false;
  private builtInEmbedder: Embedder | null = null;

  constructor(private readonly parts: EmbeddingParts) {}

  /** This device's standing consent to a provider's embeddings. */
  get choice(): EmbeddingChoice | null {
    return this.parts.device.current.embeddings;
  }

  get downloadBytes(): number {
    return this.parts.builtIn.downloadBytes;
  }

  isDownloaded(): Promise<boolean> {
    return this.parts.builtIn.isDownloaded();
  }

  async download(options: DownloadOptions): Promise<void> {
    await this.parts.withClaim(() => this.parts.builtIn.download(options));
    this.parts.onChange();
  }

  async removeDownload(): Promise<void> {
    await this.parts.withClaim(() => this.parts.builtIn.remove());
    this.builtInEmbedder = null;
    this.parts.onChange();
  }

  /** What indexing with this model would cost now. Sends nothing. An empty name means the preset's model. */
  async estimate({ profile, modelName }: EmbeddingModel): Promise<EmbeddingCost> {
    await this.parts.privacy.look();
    const embedding = await this.fromProvider({ profile, modelName });
    const { notes, tokens } = await this.parts.indexWith(embedding).pendingEmbeddings();
    const rates = this.parts.ratesFor(embeddingProfile(profile, modelName));
    const { usd } = costOf({ inputTokens: tokens, outputTokens: 0 }, rates);
    return { notes, tokens, usd: embedding.embedder.isLocal ? 0 : usd };
  }

  /** Records consent to this very model, up to a daily cap. Show `estimate` first. */
  async switchOn(
    { profile, modelName }: EmbeddingModel,
    dailyTokens = DEFAULT_DAILY_TOKENS,
  ): Promise<void> {
    const embedderId = this.parts.gate.embedder(profile, modelName).id;
    await this.save({ providerId: profile.providerId, modelName, embedderId, dailyTokens });
  }

  switchOff(): Promise<void> {
    return this.save(null);
  }

  /** Uses a model for this process only, with no cap, since the user has just agreed to its cost. */
  useForThisRun(model: EmbeddingModel): void {
    this.forced = model;
  }

  /** For a rehearsal, which could neither keep the vectors nor count their cost: nothing leaves this computer. */
  withhold(): void {
    this.isWithheld = true;
  }

  /** Settles `current` before a scan, and names what the scores will blend. */
  async prepare(): Promise<string> {
    try {
      [this.current, this.problem] = [await this.resolve(), null];
    } catch (error) {
      [this.current, this.problem] = [null, problemOf(error)];
    }
    return this.current ? `lexical+${this.current.embedder.id}` : "lexical";
  }

  /** The best embedder that runs on this computer, for texts that no consent covers. */
  async local(): Promise<Embedding | null> {
    const chosen = await this.resolve();
    return chosen?.embedder.isLocal ? chosen : this.builtInEmbedding();
  }

  private async resolve(): Promise<Embedding | null> {
    const { forced, choice } = this;
    if (forced) return this.fromProvider(forced);
    if (!choice) return this.builtInEmbedding();
    const { providerId, modelName } = choice;
    const profile = this.parts.providers.get(providerId);
    return this.underConsent(await this.fromProvider({ profile, modelName }), providerId);
  }

  private async builtInEmbedding(): Promise<Embedding | null> {
    this.builtInEmbedder ??= await this.parts.builtIn.load();
    return this.builtInEmbedder && inProcess(this.builtInEmbedder);
  }

  private async fromProvider({ profile, modelName }: EmbeddingModel): Promise<Embedding> {
    const { gate, providers, privacy, wayOut } = this.parts;
    await providers.detect(embeddingProfile(profile, modelName));
    const embedder = gate.embedder(profile, modelName);
    const recipient = recipientOf(gate, embeddingProfile(profile, modelName));
    return {
      embedder,
      mayEmbed: (path) => embedder.isLocal || !privacy.isInLocalOnlyFolder(path),
      mayEmbedNow: async (path) => privacy.allows(path, await recipient.isLocal()),
      send: (material, request) =>
        wayOut.send(recipient, material, (cleared) => request(cleared.data, cleared.recheck)),
      beforeCall: () =>
        this.isWithheld && !embedder.isLocal
          ? Promise.reject(new ProblemError({ code: "embeddings-withheld" }))
          : Promise.resolve(),
      afterCall: () => Promise.resolve(),
    };
  }

  /** The consent is read again before each call, since the user may change it during a scan. */
  private underConsent(embedding: Embedding, provider: string): Embedding {
    const { id, isLocal } = embedding.embedder;
    const consent = (): EmbeddingChoice => {
      if (this.choice?.embedderId === id) return this.choice;
      throw new ProblemError({ code: "embeddings-unconfirmed", provider });
    };
    consent();
    let estimate = 0;
    return {
      ...embedding,
      // The estimate is charged before the call, so that one whose outcome is unknown still counts.
      beforeCall: async (tokens) => {
        await embedding.beforeCall(tokens);
        await this.parts.repairs.assertSound();
        const { dailyTokens } = consent();
        if (!isLocal) await this.charge((estimate = tokens), dailyTokens);
      },
      // Some servers report every call as 0 tokens.
      afterCall: async (tokens) => {
        if (!isLocal && tokens) await this.charge(tokens - estimate, Infinity);
      },
    };
  }

  private async charge(tokens: number, dailyTokens: number): Promise<void> {
    if (!(await this.parts.ledger.countEmbedded(tokens, dailyTokens)))
      throw new ProblemError({ code: "embedding-cap", dailyTokens });
  }

  private async save(embeddings: EmbeddingChoice | null): Promise<void> {
    await this.parts.device.update((device) => ({ ...device, embeddings }));
    this.parts.onChange();
  }
}
