import type { Forecaster } from "../budget/budget";
import type { Gauge } from "../budget/caps";
import { largestCallOf } from "../budget/largest-call";
import { searchBoundOf } from "../models/gate";
import type { ProviderProfile } from "../models/profile";
import { BYTES_A_TOKEN, estimateTokens } from "../notes/token-estimate";
import type { Lookup } from "../queue/context-choice";
import { isPdf } from "../ports/vault";
import type { Job } from "../queue/job";
import type { TaskRequest } from "../queue/task";
import type { TaskContext } from "../queue/task-handler";
import { costOf, NO_COST, roundUsd, sumCosts, type Cost, type Workload } from "../trace/charges";
import type { TracePayloads } from "../trace/events";
import { foresee } from "./foresight";
import type { Razor } from "./razor";
import { VaultHeadings } from "./vault-headings";

/** What a job is expected to cost, with its sequels and checks. */
export interface Estimate extends Cost {
  /** The fewest finished tasks behind any of its parts. With none, it is a first guess. */
  readonly learnedFrom: number;
  /** The vendor decides how much to search, so no reservation is sure to cover it. */
  readonly isUnbounded: boolean;
}

/** A cap with less left than a job needs. `needed` is null when a price is unknown, which stops it at once. */
export interface Shortfall extends Gauge {
  readonly needed: number | null;
  /** The job is one call, and `needed` is the very figure that will stop it. */
  readonly isExact: boolean;
}

/** What a task's largest call reserves. `share` is the part of the prediction that stands for that call. */
type Reservation = Readonly<{ worst: Cost; share: Cost; isExact: boolean }>;

/** A request's own task, or one of its sequels. `foresees`: worth running as far as its first call. */
type PlannedTask = Readonly<{
  taskType: string;
  request: TaskRequest;
  lessons: readonly string[];
  isSequel: boolean;
  foresees: boolean;
  hasContext: boolean;
}>;

/** In tokens: the notes that a task is given, and the passages that it finds. `headings` counts those to translate. */
type Reading = Readonly<{ notes: number; passages: number; headings: number }>;

/** To ask for one heading, and to give it. */
const HEADING_TOKENS = { input: 22, output: 10 };

type Prediction = TracePayloads["cost_predicted"];

/** An instruction with its schema, and a short answer. */
const shortAnswer = (noteTokens: number): Workload => ({
  inputTokens: 700 + noteTokens,
  outputTokens: 200,
});

/** The larger figure in each unit. */
const largest = (a: Cost, b: Cost): Cost => ({
  tokens: Math.max(a.tokens, b.tokens),
  usd: a.usd === null || b.usd === null ? null : Math.max(a.usd, b.usd),
});

const excess = (worst: Cost, share: Cost): Cost => ({
  tokens: worst.tokens - share.tokens,
  usd: worst.usd === null ? null : worst.usd - (share.usd ?? 0),
});

/** Sizing a task reads its notes, so a long job is predicted from this many, evenly spread. */
const SAMPLED_REQUESTS = 50;

/** The notes whose text a task and its sequels send to a model. */
export async function sentBy(
  { queue }: Razor,
  taskType: string,
  payload: unknown,
): Promise<readonly string[]> {
  const handler = queue.handlerFor(taskType);
  return (await handler.sends?.(handler.payload.parse(payload))) ?? [];
}

/** Predicts tasks' costs from the size of their notes and this vault's history. Calls no model. */
export class Estimator {
  private readonly pdfTokens = new Map<string, Readonly<{ stamp: string; tokens: number }>>();

  constructor(private readonly razor: Razor) {}

  /** `lookupOf` lets a caller that needs the lookups too share them. */
  async estimate(
    { requests, sequels = [] }: Job,
    lookupOf = (request: TaskRequest) => this.razor.context.lookupOf(request),
  ): Promise<Estimate> {
    const count = Math.min(requests.length, SAMPLED_REQUESTS);
    const places = new Set(
      Array.from({ length: count }, (_, n) => Math.floor((n * requests.length) / count)),
    );
    const predictions: Prediction[] = [];
    for (const request of requests.filter((_, place) => places.has(place))) {
      const { taskType, payload } = request;
      const reading = await this.readingOf(taskType, payload, await lookupOf(request));
      predictions.push(...(await this.predict(taskType, reading, payload)));
      for (const sequel of sequels) predictions.push(...(await this.predict(sequel, reading)));
    }
    return this.total(predictions, requests.length / Math.max(count, 1));
  }

  /** The cost of checking what a task proposes, without the task's own. */
  async estimateCheck({ taskType, payload }: TaskRequest): Promise<Estimate> {
    return this.total(await this.predictCheck(taskType, payload, 0), 1);
  }

  private total(predictions: readonly Prediction[], scale: number): Estimate {
    const scaled = ({ inputTokens, outputTokens, searches }: Prediction): Workload => ({
      inputTokens: inputTokens * scale,
      outputTokens: outputTokens * scale,
      searches: searches * scale,
    });
    const { tokens, usd } = sumCosts(predictions.map((one) => costOf(scaled(one), one.rates)));
    return {
      tokens: Math.round(tokens),
      usd,
      learnedFrom:
        predictions.length === 0 ? 0 : Math.min(...predictions.map((one) => one.learnedFrom)),
      isUnbounded: predictions.some(
        ({ guess, purpose }) =>
          guess.searches && searchBoundOf(this.razor.providers.profileFor(purpose)).isOpenEnded,
      ),
    };
  }

  /**
   * The caps that would stop a job which costs what was `predicted`. A call starts only if its worst
   * case fits beside what is spent, so the job needs its cost and the excess of its largest call.
   */
  async shortfalls(job: Job, predicted: Cost): Promise<Shortfall[]> {
    const { requests, sequels = [] } = job;
    const forecaster = await this.razor.budget.forecaster();
    if (!forecaster) return [];
    const hasNotes = requests.length > 1 || (await this.razor.catalog.index()).paths().length > 0;
    const hasContext = hasNotes && this.razor.context.modeFor(job.context) === "passages";
    const calls: Reservation[] = [];
    const taught = new Map<string, readonly string[]>();
    for (const [number, request] of requests.entries()) {
      for (const [place, taskType] of [request.taskType, ...new Set(sequels)].entries()) {
        // Choosing lessons is slow, so the rest of a long job is taken to get the same.
        if (number < SAMPLED_REQUESTS) {
          const notes = await this.razor.gather("promptNotes", { ...request, taskType });
          taught.set(taskType, notes.flat());
        }
        const lessons = taught.get(taskType) ?? [];
        const isSequel = place > 0;
        const foresees = !isSequel && requests.length <= SAMPLED_REQUESTS;
        const task = { taskType, request, lessons, isSequel, foresees, hasContext };
        calls.push(...(await this.reservations(task, forecaster)));
      }
    }
    const isExact = requests.length === 1 && calls.every((call) => call.isExact);
    const most = calls
      .map(({ worst, share }) => (isExact ? worst : excess(worst, share)))
      .reduce(largest, NO_COST);
    const needs = isExact ? most : sumCosts([predicted, most]);
    return forecaster.gauges
      .map((gauge) => ({ ...gauge, needed: needs[gauge.unit], isExact }))
      .filter(
        ({ needed, spent, limit }) =>
          needed !== 0 && roundUsd(spent + (needed ?? Infinity)) > limit,
      );
  }

  /** Throws if nothing bounds one of the job's calls in the unit of a cap. */
  async assertBounded({ requests }: Job, profiles: readonly ProviderProfile[]): Promise<void> {
    const { budget, queue, providers, gate } = this.razor;
    const forecaster = profiles.length > 0 && (await budget.forecaster());
    if (!forecaster) return;
    const least = { inputTokens: 1, outputTokens: 1 };
    for (const profile of profiles) {
      const openCost = await gate.openCostOf(profile);
      forecaster.reserves({ profile, worstCase: { ...least, openCost } });
    }
    for (const { taskType, payload } of requests) {
      const handler = queue.handlerFor(taskType);
      if (!handler.largestSearch) continue;
      const { searches } = await this.guess(taskType, 0, handler.payload.parse(payload));
      const profile = providers.profileFor(taskType);
      if (searches)
        forecaster.reserves({ profile, worstCase: { ...least, ...searchBoundOf(profile) } });
    }
  }

  /** One for each model that the task may ask. */
  private async reservations(
    { taskType, request, lessons, isSequel, foresees, hasContext }: PlannedTask,
    { reserves }: Forecaster,
  ): Promise<Reservation[]> {
    const { queue, providers, frugality, prompts } = this.razor;
    const handler = queue.handlerFor(taskType);
    if (handler.needs.length === 0) return [];
    const paths = await sentBy(this.razor, request.taskType, request.payload);
    const payload = isSequel ? undefined : handler.payload.parse(request.payload);
    const guess = await this.guess(taskType, await this.tokensIn(paths), payload);
    const own = await this.corrected(taskType, taskType, guess);
    const material = {
      notes: () => this.textsOf(paths),
      others: [JSON.stringify(request.payload), ...(await this.textsOf(lessons))],
      searches: Boolean(guess.searches),
      hasContext,
      size: isSequel ? undefined : await handler.largestFor?.(payload),
    };
    const others = isSequel ? [] : (handler.providers?.(payload) ?? []);
    const reservations: Reservation[] = [];
    const asked = [providers.profileFor(taskType), ...others.map((id) => providers.get(id))];
    for (const chosen of asked) {
      // A call that is too dear goes to the cheaper profile, so only that one's price can stop it.
      const cheaper = material.searches ? null : frugality.cheaperThan(chosen);
      for (const profile of cheaper ? [chosen, cheaper] : [chosen]) {
        const known = foresees ? await foresee(this.razor, request, profile) : null;
        const worstCase = known ?? (await largestCallOf(handler, material, profile, prompts));
        const { tokens, usd } = reserves({ profile, worstCase });
        reservations.push({
          worst: { tokens, usd: profile === (cheaper ?? chosen) ? usd : 0 },
          share: known || handler.largestCall?.isSole ? costOf(own, own.rates) : NO_COST,
          isExact: known !== null,
        });
      }
    }
    return reservations;
  }

  /** Puts the prediction into the trace of a task that has none yet. */
  async record(payload: unknown, { task, events, trace }: TaskContext): Promise<void> {
    if (events.some(({ type }) => type === "cost_predicted")) return;
    const lookup = await this.razor.context.lookupOf({ taskType: task.taskType, payload });
    const reading = await this.readingOf(task.taskType, payload, lookup);
    for (const prediction of await this.predict(task.taskType, reading, payload))
      trace({ type: "cost_predicted", severity: 1, payload: prediction });
  }

  private async predict(
    taskType: string,
    { notes, passages, headings }: Reading,
    payload?: unknown,
  ): Promise<Prediction[]> {
    const handler = this.razor.queue.handlerFor(taskType);
    if (handler.needs.length === 0) return [];
    const parsed = payload === undefined ? undefined : handler.payload.parse(payload);
    const bare = await this.guess(taskType, notes, parsed);
    const context = Math.min(passages, (handler.largestCall?.context ?? 0) / BYTES_A_TOKEN);
    const words = handler.writesHeadings ? headings : 0;
    const guess = {
      ...bare,
      inputTokens: bare.inputTokens + Math.round(context) + words * HEADING_TOKENS.input,
      outputTokens: bare.outputTokens + words * HEADING_TOKENS.output,
    };
    const own = await this.corrected(taskType, taskType, guess);
    // The check reads what the task writes.
    const written = payload === undefined ? guess.outputTokens : 0;
    return [own, ...(await this.predictCheck(taskType, payload, written))];
  }

  /** Empty if no check would make a call. */
  private async predictCheck(
    taskType: string,
    payload: unknown,
    written: number,
  ): Promise<Prediction[]> {
    const [checker] = this.razor.hooks("proposalChecker");
    const checked = await checker?.notesSent(taskType, payload);
    if (!checker || !checked) return [];
    const beside = Math.min(await this.tokensIn(checked.slice(1)), checker.mostBeside);
    const read = written + (await this.tokensIn(checked.slice(0, 1))) + beside;
    return [await this.corrected(taskType, checker.taskType, shortAnswer(read))];
  }

  private async guess(taskType: string, noteTokens: number, parsed: unknown): Promise<Workload> {
    const handler = this.razor.queue.handlerFor(taskType);
    return (await handler.workload?.(noteTokens, parsed)) ?? shortAnswer(noteTokens);
  }

  private async corrected(taskType: string, purpose: string, guess: Workload): Promise<Prediction> {
    const { calibration, providers, spending } = this.razor;
    const profile = providers.profileFor(purpose);
    const { modelName } = profile;
    const expected = await calibration.correct({ taskType, purpose, modelName }, guess);
    return { purpose, modelName, ...expected, rates: spending.ratesFor(profile), guess };
  }

  private async readingOf(
    taskType: string,
    payload: unknown,
    lookup: Lookup | null,
  ): Promise<Reading> {
    const { passages = [] } = lookup ?? {};
    const handler = this.razor.queue.handlerFor(taskType);
    const writing = await handler.writesIn?.(handler.payload.parse(payload));
    const unsaved = writing?.types.map(
      (type) => this.razor.get(VaultHeadings).unsaved(type, writing.language.tag).length,
    );
    return {
      headings: Math.max(0, ...(unsaved ?? [])),
      notes: await this.tokensIn(await sentBy(this.razor, taskType, payload)),
      passages: passages.reduce((sum, { text }) => sum + estimateTokens(text), 0),
    };
  }

  private async tokensIn(paths: readonly string[]): Promise<number> {
    let tokens = 0;
    for (const path of new Set(paths)) tokens += await this.tokensOf(path);
    return tokens;
  }

  /** Each part of a book asks for this, so a PDF is counted once until it changes. */
  private async tokensOf(path: string): Promise<number> {
    const stamp =
      isPdf(path) && JSON.stringify(await this.razor.vault.stamp(path).catch(() => null));
    const known = this.pdfTokens.get(path);
    if (known?.stamp === stamp) return known.tokens;
    const tokens = estimateTokens((await this.textsOf([path])).join(""));
    if (stamp && tokens > 0) this.pdfTokens.set(path, { stamp, tokens });
    return tokens;
  }

  /** A note that cannot be read is the task's to report. */
  private async textsOf(paths: readonly string[]): Promise<string[]> {
    const texts: string[] = [];
    for (const path of new Set(paths))
      texts.push(await this.razor.catalog.textAt(path).catch(() => ""));
    return texts;
  }
}
