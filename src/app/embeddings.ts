import * as z from "zod";
import type { ModelGate } from "../models/gate";
import type { Embedder } from "../ports/embedder";
import { embeddingPrice } from "../models/presets";
import type { ProviderProfile } from "../models/profile";
import type {
  BuiltInEmbeddings,
  DownloadOptions,
} from "../models/static-model/built-in-embeddings";
import type { Privacy } from "../notes/privacy";
import { timestamp, type Clock } from "../ports/clock";
import { ProblemError } from "../ports/problem";
import type { Embedding } from "../similarity/note-embedder";
import type { SimilarityIndex } from "../similarity/similarity-index";
import type { RecordStore } from "../storage/record-store";
import type { Providers } from "./providers";
import type { DeviceSettings, EmbeddingChoice } from "./settings";
import type { SettingsFile } from "./settings-file";

export type EmbeddingModel = Readonly<{ profile: ProviderProfile; modelName: string }>;

export interface EmbeddingParts {
  readonly gate: ModelGate;
  readonly builtIn: BuiltInEmbeddings;
  readonly providers: Providers;
  readonly device: SettingsFile<DeviceSettings>;
  readonly privacy: Privacy;
  readonly records: RecordStore;
  readonly clock: Clock;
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

const USAGE = "embedding_usage";
const usageSchema = z.object({ day: z.string(), tokens: z.number() });

/** Where the meaning of notes comes from: a provider if the user switched one on, else the built-in model if downloaded. */
export class Embeddings {
  /** What the index uses. Set by `prepare`. */
  current: Embedding | null = null;
  private forced: EmbeddingModel | null = null;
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
    const embedding = this.embeddingOf(this.parts.gate.embedder(profile, modelName), null);
    const { notes, tokens } = await this.parts.indexWith(embedding).pendingEmbeddings();
    const price = embeddingPrice(profile, modelName);
    return { notes, tokens, usd: price === null ? null : (price * tokens) / 1_000_000 };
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

  /** Settles `current` before a scan, and names what the scores will blend. */
  async prepare(): Promise<string> {
    this.current = await this.resolve();
    return this.current ? `lexical+${this.current.embedder.id}` : "lexical";
  }

  private async resolve(): Promise<Embedding | null> {
    const { gate, providers, builtIn } = this.parts;
    const { forced, choice } = this;
    if (forced) return this.embeddingOf(gate.embedder(forced.profile, forced.modelName), null);
    if (choice) {
      const embedder = gate.embedder(providers.get(choice.providerId), choice.modelName);
      return this.embeddingOf(embedder, choice);
    }
    this.builtInEmbedder ??= await builtIn.load();
    return this.builtInEmbedder && this.embeddingOf(this.builtInEmbedder, null);
  }

  private embeddingOf(embedder: Embedder, consent: EmbeddingChoice | null): Embedding {
    let reserved = 0;
    return {
      embedder,
      mayEmbed: (path) => embedder.isLocal || !this.parts.privacy.isLocalOnly(path),
      // The estimate is charged before the call, so that one whose outcome is unknown still counts.
      beforeCall: async (tokens) => {
        if (!consent) return;
        if (this.choice?.embedderId !== embedder.id) {
          throw new ProblemError({ code: "embeddings-unconfirmed", provider: consent.providerId });
        }
        if (!embedder.isLocal) await this.charge((reserved = tokens), consent.dailyTokens);
      },
      afterCall: async (tokens) => {
        if (reserved > 0 && tokens !== null) await this.charge(tokens - reserved, Infinity);
      },
    };
  }

  private charge(tokens: number, dailyTokens: number): Promise<void> {
    const { records, clock, withClaim } = this.parts;
    return withClaim(async () => {
      const day = timestamp(clock).slice(0, 10);
      const usage = usageSchema.safeParse(await records.get(USAGE, "today")).data;
      const total = (usage?.day === day ? usage.tokens : 0) + tokens;
      if (total > dailyTokens) throw new ProblemError({ code: "embedding-cap", dailyTokens });
      await records.set(USAGE, "today", { day, tokens: total });
    });
  }

  private async save(embeddings: EmbeddingChoice | null): Promise<void> {
    await this.parts.device.update((device) => ({ ...device, embeddings }));
    this.parts.onChange();
  }
}
