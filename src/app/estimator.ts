import type { Calibration } from "../budget/calibration";
import type { ProviderProfile } from "../models/profile";
import type { NoteCatalog } from "../notes/catalog";
import { estimateTokens } from "../notes/token-estimate";
import type { Job } from "../queue/job";
import type { TaskContext, TaskHandler } from "../queue/task-handler";
import { costOf, sumCosts, type Cost, type Rates, type Workload } from "../trace/charges";
import type { TracePayloads } from "../trace/events";
import { CONSISTENCY_CHECK } from "../verification/consistency/parts";
import type { CheckForecaster } from "./consistency-wiring";
import type { Providers } from "./providers";

export interface EstimatorParts {
  readonly calibration: Calibration;
  readonly providers: Providers;
  readonly catalog: NoteCatalog;
  readonly checks: CheckForecaster;
  readonly handlerFor: (taskType: string) => TaskHandler;
  readonly ratesFor: (profile: ProviderProfile) => Rates | null;
}

/** What a job is expected to cost, with its sequels and checks. */
export interface Estimate extends Cost {
  /** The fewest finished tasks behind any of its parts. With none, it is a first guess. */
  readonly learnedFrom: number;
  /** The vendor decides how much to search, so no reservation is sure to cover it. */
  readonly isUnbounded: boolean;
}

type Prediction = TracePayloads["cost_predicted"];

/** An instruction with its schema, and a short answer. */
const shortAnswer = (noteTokens: number): Workload => ({
  inputTokens: 700 + noteTokens,
  outputTokens: 200,
});

/** Sizing a task reads its notes, so a long job is predicted from this many, evenly spread. */
const SAMPLED_REQUESTS = 50;

/** Predicts tasks' costs from the size of their notes and this vault's history. Calls no model. */
export class Estimator {
  constructor(private readonly parts: EstimatorParts) {}

  async estimate({ requests, sequels = [] }: Job): Promise<Estimate> {
    const count = Math.min(requests.length, SAMPLED_REQUESTS);
    const places = new Set(
      Array.from({ length: count }, (_, n) => Math.floor((n * requests.length) / count)),
    );
    const predictions: Prediction[] = [];
    for (const { taskType, payload } of requests.filter((_, place) => places.has(place))) {
      const noteTokens = await this.tokensSent(taskType, payload);
      predictions.push(...(await this.predict(taskType, noteTokens, payload)));
      for (const sequel of sequels) predictions.push(...(await this.predict(sequel, noteTokens)));
    }
    const scale = requests.length / Math.max(count, 1);
    const costs = predictions.map(({ inputTokens, outputTokens, searches, rates }) =>
      costOf(
        {
          inputTokens: inputTokens * scale,
          outputTokens: outputTokens * scale,
          searches: searches * scale,
        },
        rates,
      ),
    );
    const { tokens, usd } = sumCosts(costs);
    return {
      tokens: Math.round(tokens),
      usd,
      learnedFrom:
        predictions.length === 0 ? 0 : Math.min(...predictions.map((one) => one.learnedFrom)),
      isUnbounded: predictions.some(({ guess }) => guess.searches),
    };
  }

  /** Puts the prediction into the trace of a task that has none yet. */
  async record(payload: unknown, { task, events, trace }: TaskContext): Promise<void> {
    if (events.some(({ type }) => type === "cost_predicted")) return;
    const noteTokens = await this.tokensSent(task.taskType, payload);
    for (const prediction of await this.predict(task.taskType, noteTokens, payload))
      trace({ type: "cost_predicted", severity: 1, payload: prediction });
  }

  private async predict(
    taskType: string,
    noteTokens: number,
    payload?: unknown,
  ): Promise<Prediction[]> {
    const { handlerFor, checks } = this.parts;
    const handler = handlerFor(taskType);
    if (handler.needs.length === 0) return [];
    const parsed = payload === undefined ? undefined : handler.payload.parse(payload);
    const guess = (await handler.workload?.(noteTokens, parsed)) ?? shortAnswer(noteTokens);
    const own = await this.corrected(taskType, taskType, guess);
    const checked = await checks.notesChecked(taskType, payload);
    if (checked === null) return [own];
    // The check reads what the task writes.
    const read = (await this.tokensIn(checked)) + (payload === undefined ? guess.outputTokens : 0);
    return [own, await this.corrected(taskType, CONSISTENCY_CHECK, shortAnswer(read))];
  }

  private async corrected(taskType: string, purpose: string, guess: Workload): Promise<Prediction> {
    const { calibration, providers, ratesFor } = this.parts;
    const profile = providers.profileFor(purpose);
    const { modelName } = profile;
    const expected = await calibration.correct({ taskType, purpose, modelName }, guess);
    return { purpose, modelName, ...expected, rates: ratesFor(profile), guess };
  }

  private async tokensSent(taskType: string, payload: unknown): Promise<number> {
    const handler = this.parts.handlerFor(taskType);
    return this.tokensIn((await handler.sends?.(handler.payload.parse(payload))) ?? []);
  }

  /** A note that cannot be read is the task's to report. */
  private async tokensIn(paths: readonly string[]): Promise<number> {
    let tokens = 0;
    for (const path of new Set(paths))
      tokens += estimateTokens(await this.parts.catalog.textAt(path).catch(() => ""));
    return tokens;
  }
}
