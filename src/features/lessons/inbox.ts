import * as z from "zod";
import type { RecordEdit } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { timestamp } from "../../core/ports/clock";
import { hashJson } from "../../core/storage/hash";
import type { RecordCollection } from "../../core/storage/record-store";
import { candidateSchema, contentSchema, STAGES, type Candidate, type Capture } from "./candidate";
import { evaluate } from "./evaluator";

declare module "../../core/engine/razor" {
  interface Topics {
    lessons: true;
    /** The user has set something right, and may say why. */
    correction: true;
  }
}

export const CANDIDATES = "lesson_candidates";

/** Holds the plan that waits to be confirmed, and the correction that waits for its reason. */
export const LESSON_STATE = "lesson_state";

/** Stands for a candidate that was deposited or ignored, so that it is not taken again. */
const SETTLED = "settled";

type Entry = Candidate | typeof SETTLED;

const fileSchema = z.object({
  candidates: z.array(candidateSchema),
  /** The first stage's clear failures. */
  dropped: z.array(candidateSchema),
  settled: z.array(z.string()),
});

const format = { name: "candidates", version: 1, schema: fileSchema };

const PATH = "data/pending-compounding-candidates.json";

export const isDropped = ({ evaluation }: Candidate): boolean => evaluation.carrier === "none";

const inOrder = (a: Candidate, b: Candidate): number =>
  STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || Date.parse(a.at) - Date.parse(b.at);

/** By stage, then by time. */
export type OpenCandidates = Readonly<{ pending: Candidate[]; dropped: Candidate[] }>;

function openIn(entries: ReadonlyMap<string, unknown>): OpenCandidates {
  const open = ([...entries.values()] as Entry[])
    .filter((entry) => entry !== SETTLED)
    .sort(inOrder);
  return { pending: open.filter((one) => !isDropped(one)), dropped: open.filter(isDropped) };
}

/** To a change set, candidates are records like any other, so undoing a deposit brings them back. */
export const candidateFile = ({ store }: Razor): RecordCollection => ({
  async read() {
    const { candidates = [], dropped = [], settled = [] } = (await store.read(PATH, format)) ?? {};
    return new Map<string, Entry>([
      ...[...candidates, ...dropped].map((candidate) => [candidate.id, candidate] as const),
      ...settled.map((id) => [id, SETTLED] as const),
    ]);
  },
  write(entries) {
    const { pending: candidates, dropped } = openIn(entries);
    const settled = [...entries.keys()].filter((id) => entries.get(id) === SETTLED);
    return store.write(PATH, format, { candidates, dropped, settled });
  },
});

/** A candidate is known by what it says, wherever it is moved or copied. */
export const idOf = (capture: Capture): string =>
  hashJson(contentSchema.parse(capture)).slice(0, 16);

/** The candidates that wait for the user. Its writers hold the vault's lock. */
export class Inbox {
  constructor(private readonly razor: Razor) {}

  async read(): Promise<OpenCandidates & Readonly<{ knownIds: ReadonlySet<string> }>> {
    const entries = await this.razor.records.all(CANDIDATES);
    return { ...openIn(entries), knownIds: new Set(entries.keys()) };
  }

  evaluated(capture: Capture): Candidate {
    return {
      ...capture,
      id: idOf(capture),
      at: timestamp(this.razor.clock),
      evaluation: evaluate(capture),
      review: null,
    };
  }

  /** Takes each capture once. */
  async add(captures: readonly Capture[]): Promise<void> {
    const { knownIds } = await this.read();
    const fresh = captures
      .map((capture) => this.evaluated(capture))
      .filter(({ id }) => !knownIds.has(id));
    await this.put(fresh.map((candidate) => [candidate.id, candidate]));
  }

  /** Changes a candidate, unless it has been settled meanwhile. */
  async amend(id: string, changes: Partial<Candidate>): Promise<void> {
    const [stored] = await this.stored([id]);
    if (stored) await this.put([[id, { ...stored, ...changes }]]);
  }

  /** As if they had never been taken. */
  withdraw(ids: readonly string[]): Promise<void> {
    return this.put(ids.map((id) => [id, null]));
  }

  ignore(ids: readonly string[]): Promise<void> {
    return this.put(ids.map((id) => [id, SETTLED]));
  }

  /** The same as part of a change set. */
  async settling(ids: readonly string[]): Promise<RecordEdit[]> {
    return (await this.stored(ids)).map((before) => ({
      collection: CANDIDATES,
      key: before.id,
      before,
      after: SETTLED,
    }));
  }

  private async stored(ids: readonly string[]): Promise<Candidate[]> {
    const { pending, dropped } = await this.read();
    const wanted = new Set(ids);
    return [...pending, ...dropped].filter(({ id }) => wanted.has(id));
  }

  private async put(entries: readonly (readonly [string, Entry | null])[]): Promise<void> {
    if (entries.length === 0) return;
    await this.razor.records.setMany(
      entries.map(([key, after]) => ({ collection: CANDIDATES, key, after })),
    );
    this.razor.notify("lessons");
  }
}
