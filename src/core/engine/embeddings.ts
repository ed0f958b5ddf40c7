import { isUnbilled, mostTokensIn } from "../models/meter";
import { embeddingProfile } from "../models/presets";
import type { ProviderProfile } from "../models/profile";
import {
  BuiltInEmbeddings,
  type DownloadOptions,
} from "../models/static-model/built-in-embeddings";
import { localDay } from "../ports/clock";
import type { EmbeddedTexts, Embedder } from "../ports/embedder";
import { onProblem, ProblemError, problemOf, type Problem } from "../ports/problem";
import { recipientOf } from "../providers/recipient";
import type { EmbeddingChoice } from "../settings/settings";
import { inProcess, type Embedding } from "../similarity/note-embedder";
import { costOf } from "../trace/charges";
import type { Razor } from "./razor";

export type EmbeddingModel = Readonly<{ profile: ProviderProfile; modelName: string }>;

export interface EmbeddingCost {
  readonly notes: number;
  readonly tokens: number;
  /** Null when the price is unknown. */
  readonly usd: number | null;
}

export const DEFAULT_DAILY_TOKENS = 2_000_000;
/** About as much as an embedder is sent of a new body. */
const BODY_TOKENS = 500;

/** Where the meaning of notes comes from: a provider if the user switched one on, else the built-in model if downloaded. */
export class Embeddings {
  /** What the index uses. Set by `prepare`. */
  current: Embedding | null = null;
  /** Why `current` is null though a model was chosen. Scans go on by names and words meanwhile. */
  problem: Problem | null = null;
  private forced: EmbeddingModel | null = null;
  private isWithheld: boolean;
  private builtInEmbedder: Embedder | null = null;
  private readonly builtIn: BuiltInEmbeddings;

  constructor(private readonly razor: Razor) {
    this.builtIn = new BuiltInEmbeddings(razor.host, { hubUrl: razor.options.hubUrl });
    this.isWithheld = razor.options.real !== undefined;
  }

  /** This device's standing consent to a provider's embeddings. */
  get choice(): EmbeddingChoice | null {
    return this.razor.device.current.embeddings;
  }

  /** Whether scans are a preview's or a dry run's. */
  get isRehearsal(): boolean {
    return this.isWithheld;
  }

  get downloadBytes(): number {
    return this.builtIn.downloadBytes;
  }

  isDownloaded(): Promise<boolean> {
    return this.builtIn.isDownloaded();
  }

  /** Whether a model is chosen or downloaded. Sends nothing. */
  async areOn(): Promise<boolean> {
    return this.forced !== null || this.choice !== null || this.isDownloaded();
  }

  async download(options: DownloadOptions): Promise<void> {
    await this.razor.queue.withVaultLock(() => this.builtIn.download(options));
    this.announce();
  }

  async removeDownload(): Promise<void> {
    await this.razor.queue.withVaultLock(() => this.builtIn.remove());
    this.builtInEmbedder = null;
    this.announce();
  }

  /** What indexing with this model would cost now, with so many new `bodies`. Sends nothing. An empty name means the preset's model. */
  async estimate({ profile, modelName }: EmbeddingModel, bodies = 0): Promise<EmbeddingCost> {
    await this.razor.privacy.look();
    const embedding = await this.fromProvider({ profile, modelName });
    const pending = await this.razor.indexWith(() => embedding).pendingEmbeddings();
    const [notes, tokens] = [pending.notes + bodies, pending.tokens + bodies * BODY_TOKENS];
    const rates = this.razor.spending.ratesFor(embeddingProfile(profile, modelName));
    const { usd } = costOf({ inputTokens: tokens, outputTokens: 0 }, rates);
    return { notes, tokens, usd: embedding.embedder.isLocal ? 0 : usd };
  }

  /** Records consent to this very model, up to a daily cap. Show `estimate` first. */
  async switchOn(
    { profile, modelName }: EmbeddingModel,
    dailyTokens = DEFAULT_DAILY_TOKENS,
  ): Promise<void> {
    const embedderId = this.razor.gate.embedder(profile, modelName).id;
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
      [this.current, this.problem] = [await this.chosen(), null];
    } catch (error) {
      [this.current, this.problem] = [null, problemOf(error)];
    }
    return this.current ? `lexical+${this.current.embedder.id}` : "lexical";
  }

  /** The best embedder that runs on this computer, for texts that no consent covers. */
  async local(): Promise<Embedding | null> {
    const chosen = await this.chosen();
    return chosen?.embedder.isLocal ? chosen : this.builtInEmbedding();
  }

  /** The chosen model, if it is on another computer and the choice still holds. */
  async remoteProfile(): Promise<ProviderProfile | null> {
    const { forced, choice } = this;
    const embedding = (forced ?? choice) && (await this.chosen().catch(onProblem(null)));
    if (!embedding || embedding.embedder.isLocal) return null;
    if (forced) return embeddingProfile(forced.profile, forced.modelName);
    return (
      choice && embeddingProfile(this.razor.providers.get(choice.providerId), choice.modelName)
    );
  }

  /** Null while embeddings are off. Throws if the choice no longer holds. */
  async chosen(): Promise<Embedding | null> {
    const { forced, choice } = this;
    if (forced) return this.fromProvider(forced);
    if (!choice) return this.builtInEmbedding();
    const { providerId, modelName } = choice;
    const profile = this.razor.providers.get(providerId);
    return this.underConsent(await this.fromProvider({ profile, modelName }), providerId);
  }

  private async builtInEmbedding(): Promise<Embedding | null> {
    this.builtInEmbedder ??= await this.builtIn.load();
    return this.builtInEmbedder && inProcess(this.builtInEmbedder);
  }

  private async fromProvider({ profile, modelName }: EmbeddingModel): Promise<Embedding> {
    const { gate, providers, privacy, wayOut } = this.razor;
    await providers.detect(embeddingProfile(profile, modelName));
    const embedder = gate.embedder(profile, modelName);
    const recipient = recipientOf(gate, embeddingProfile(profile, modelName));
    return {
      embedder,
      mayEmbed: (path) => embedder.isLocal || !privacy.isInLocalOnlyFolder(path),
      mayEmbedNow: async (path, unwritten) => {
        const isLocal = await recipient.isLocal();
        if (!(await privacy.allows(path, isLocal))) return false;
        return !unwritten || !(await privacy.objection(path, isLocal, unwritten));
      },
      send: (material, request) =>
        wayOut.send(recipient, material, (cleared) => request(cleared.data, cleared.recheck)),
      within: (_, call) =>
        this.isWithheld && !embedder.isLocal
          ? Promise.reject(new ProblemError({ code: "embeddings-withheld" }))
          : call(),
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
    const within: Embedding["within"] = (texts, call) =>
      embedding.within(texts, async () => {
        await this.razor.repairs.assertSound();
        const { dailyTokens } = consent();
        return isLocal ? call() : this.underCap(dailyTokens, mostTokensIn(texts), call);
      });
    return { ...embedding, within };
  }

  /** As with the budget, the worst case is counted before the call, and stands unless its bill is known. */
  private async underCap(
    dailyTokens: number,
    worst: number,
    call: () => Promise<EmbeddedTexts>,
  ): Promise<EmbeddedTexts> {
    const { ledger, clock } = this.razor;
    const day = localDay(clock.now());
    if (!(await ledger.countEmbedded(day, worst, dailyTokens)))
      throw new ProblemError({ code: "embedding-cap", dailyTokens });
    let billed = worst;
    try {
      const reply = await call();
      // Some servers report every call as 0 tokens.
      billed = reply.inputTokens || worst;
      return reply;
    } catch (error) {
      if (isUnbilled(error)) billed = 0;
      throw error;
    } finally {
      // A disk that refuses now must not cost the vectors.
      await ledger.countEmbedded(day, billed - worst).catch(() => undefined);
    }
  }

  private announce(): void {
    this.razor.notify("embeddings");
    this.razor.notify("settings");
  }

  private async save(embeddings: EmbeddingChoice | null): Promise<void> {
    await this.razor.device.update((device) => ({ ...device, embeddings }));
    this.announce();
  }
}
