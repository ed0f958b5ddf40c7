import * as z from "zod";
import type { RecordStore } from "../storage/record-store";
import type { Workload } from "../trace/charges";
import type { TraceEvent } from "../trace/events";

const COLLECTION = "cost_samples";
/** Recent enough to follow a changed prompt, and enough for a steady median. */
const SAMPLES_KEPT = 25;

/** What one task used, as multiples of what was guessed for it. */
const samplesSchema = z
  .array(
    z.object({ taskId: z.string(), input: z.number(), output: z.number(), searches: z.number() }),
  )
  .catch([]);

type Sample = z.infer<typeof samplesSchema>[number];

/** Calls that behave alike: those of one model, for one purpose, in one type of task. */
export type Kind = Readonly<{ taskType: string; purpose: string; modelName: string }>;

const keyOf = ({ taskType, purpose, modelName }: Kind): string =>
  JSON.stringify([taskType, purpose, modelName]);

function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 1) + (sorted[Math.ceil(middle)] ?? 1)) / 2;
}

/** Corrects first guesses by what this vault's finished tasks really used. */
export class Calibration {
  constructor(private readonly records: RecordStore) {}

  /** `learnedFrom` counts the tasks behind the correction. */
  async correct(
    kind: Kind,
    guess: Workload,
  ): Promise<Required<Workload> & { learnedFrom: number }> {
    const samples = await this.samplesOf(kind);
    const scaled = (amount: number, part: keyof Omit<Sample, "taskId">): number =>
      Math.round(amount * median(samples.map((sample) => sample[part])));
    return {
      inputTokens: scaled(guess.inputTokens, "input"),
      outputTokens: scaled(guess.outputTokens, "output"),
      searches: scaled(guess.searches ?? 0, "searches"),
      learnedFrom: samples.length,
    };
  }

  /** Learns from a completed task, unless its usage is unknown or another model did its work. */
  async learn(taskId: string, taskType: string, trace: readonly TraceEvent[]): Promise<void> {
    const calls = trace.flatMap((event) => (event.type === "agent_report" ? event.payload : []));
    for (const { type, payload } of trace) {
      if (type !== "cost_predicted") continue;
      const { purpose, modelName, guess } = payload;
      const billed = calls.filter(
        (call) => call.purpose === purpose && call.charge?.basis !== "refused",
      );
      const isTelling = billed.every(
        (call) => call.charge?.basis === "reported" && call.modelName === modelName,
      );
      if (billed.length === 0 || !isTelling) continue;

      const ratio = (
        used: (call: (typeof calls)[number]) => number | undefined,
        guessed = 0,
      ): number =>
        guessed === 0 ? 1 : billed.reduce((sum, call) => sum + (used(call) ?? 0), 0) / guessed;
      const sample = {
        taskId,
        input: ratio(({ usage }) => usage?.inputTokens, guess.inputTokens),
        output: ratio(({ usage }) => usage?.outputTokens, guess.outputTokens),
        searches: ratio(({ searches }) => searches, guess.searches),
      };
      const kind = { taskType, purpose, modelName };
      const earlier = (await this.samplesOf(kind)).filter((other) => other.taskId !== taskId);
      await this.records.set(COLLECTION, keyOf(kind), [...earlier, sample].slice(-SAMPLES_KEPT));
    }
  }

  private async samplesOf(kind: Kind): Promise<Sample[]> {
    return samplesSchema.parse(await this.records.get(COLLECTION, keyOf(kind)));
  }
}
