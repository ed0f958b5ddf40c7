import { tidyName } from "../notes/names";
import type { NoteEntry } from "../notes/note-index";
import { LIMITS } from "../ports/limits";
import { ProblemError } from "../ports/problem";
import { foldPath } from "../ports/vault";
import { groupOf, type TaskRecord, type TaskRequest } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import type { TaskLog } from "../queue/task-log";
import type { SubmitOptions, TaskQueue } from "../queue/task-queue";
import { assertStub, CONTENT_SYNTHESIS, contentRequest, contentTask } from "./content-task";
import { capturedLinks, type CapturedLink } from "./link-capture";
import { METADATA_SYNTHESIS, metadataRequest, metadataTask, type NewNote } from "./metadata-task";
import { namesakesOf, notesNamed, placeOf, titleOf, type Named } from "./naming";
import {
  conceptSchema,
  normalizationRequest,
  normalizationTask,
  type Concept,
  type NormalizationPayload,
} from "./normalization-task";
import type { AuthoringParts } from "./parts";
import { stateRequest, stateTask } from "./state-task";

export const authoringTasks = (parts: AuthoringParts): TaskHandler[] => [
  normalizationTask(parts),
  metadataTask(parts),
  contentTask(parts),
  stateTask(parts),
];

/** What the user should know before confirming a new note. */
export interface CreationPlan {
  readonly path: string;
  /** The note that is already at that path. If there is one, the name must change. */
  readonly takenBy: NoteEntry | null;
  /** Notes that go by the name or one of the aliases. */
  readonly existing: readonly NoteEntry[];
  readonly capturedLinks: readonly CapturedLink[];
}

type Urgency = Pick<SubmitOptions, "priority">;

/** Refuses typed text that is blank or past the limit. */
function typed(text: string): string {
  if (text.length > LIMITS.typedCharacters) {
    throw new ProblemError({ code: "input-too-long", limit: LIMITS.typedCharacters });
  }
  if (tidyName(text) === "") throw new ProblemError({ code: "empty-input" });
  return text.trim();
}

/** From a concept to an Evergreen. Methods that queue work return its tasks without waiting for them. */
export class Authoring {
  constructor(
    private readonly parts: AuthoringParts,
    private readonly queue: TaskQueue,
    private readonly log: TaskLog,
  ) {}

  /** Notes whose name or alias is this phrase. Free, so ask before anything that is not. */
  async existingNotes(phrase: string): Promise<NoteEntry[]> {
    const name = typed(phrase);
    return (await this.parts.catalog.index()).named(name);
  }

  /** Asks the model what a phrase means. Writes nothing; `conceptOf` gives the answer. */
  async identify(phrase: string): Promise<TaskRecord[]> {
    const request = normalizationRequest({ phrase: typed(phrase), proceed: null });
    return this.queue.submit([request], { priority: "high", runNow: true });
  }

  /** The answer of a Normalization task that has completed. */
  async conceptOf(taskId: string): Promise<Concept> {
    return conceptSchema.parse(await this.log.resultOf(taskId));
  }

  async plan(note: NewNote): Promise<CreationPlan> {
    const { vault, catalog, settings } = this.parts;
    const named: Named = { ...note, name: typed(note.name), english: note.english ?? "" };
    const { path } = placeOf(named, settings());
    const index = await catalog.index();
    const namesakes = namesakesOf(index, path);
    const takenBy = namesakes.find((entry) => foldPath(entry.path) === foldPath(path)) ?? null;
    const couldCapture = !takenBy && namesakes.length > 0;
    return {
      path,
      takenBy,
      existing: [
        ...new Set([...namesakes, ...notesNamed(index, [note.name, ...(note.aliases ?? [])])]),
      ],
      capturedLinks: couldCapture ? await capturedLinks(vault, index, path) : [],
    };
  }

  /** Writes the notes that the user confirmed, as one group. */
  async create(notes: readonly NewNote[], urgency: Urgency = {}): Promise<TaskRecord[]> {
    const requests = notes.map((note) =>
      metadataRequest({ ...note, name: tidyName(typed(note.name)) }),
    );
    return this.startChains(
      requests,
      notes.every((note) => note.stubOnly),
      urgency,
    );
  }

  /**
   * Takes each phrase all the way, for a user who agreed beforehand to the model's name and type. A
   * chain stops short of writing when the concept turns out to have a note already.
   */
  async createFromPhrases(
    phrases: readonly string[],
    proceed: NonNullable<NormalizationPayload["proceed"]>,
    urgency: Urgency = {},
  ): Promise<TaskRecord[]> {
    const name = proceed.name === null ? null : tidyName(typed(proceed.name));
    const requests = phrases.map((phrase) =>
      normalizationRequest({ phrase: typed(phrase), proceed: { ...proceed, name } }),
    );
    return this.startChains(requests, proceed.stubOnly, urgency);
  }

  /** Writes the body of a Stub. */
  async generate(path: string, urgency: Urgency = {}): Promise<TaskRecord[]> {
    const note = await this.parts.catalog.openAt(path);
    assertStub(note);
    const request = contentRequest(note.node.nodeId, titleOf(path, note.node.aliases));
    return this.queue.submit([request], urgency);
  }

  promote(path: string): Promise<TaskRecord[]> {
    return this.changeState(path, "Evergreen");
  }

  demote(path: string): Promise<TaskRecord[]> {
    return this.changeState(path, "Draft");
  }

  private async changeState(path: string, to: "Draft" | "Evergreen"): Promise<TaskRecord[]> {
    const request = stateRequest(await this.parts.catalog.openAt(path), to);
    return this.queue.submit([request], { priority: "high", runNow: true });
  }

  /** A chain whose later steps would be refused is refused before its first is paid for. */
  private startChains(
    requests: readonly TaskRequest[],
    stubOnly: boolean,
    urgency: Urgency,
  ): Promise<TaskRecord[]> {
    this.queue.admit(METADATA_SYNTHESIS, "");
    if (!stubOnly) this.queue.admit(CONTENT_SYNTHESIS, "");
    return this.queue.submit(requests, { ...urgency, group: groupOf(requests) });
  }
}
