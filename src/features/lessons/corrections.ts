import { requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { NO_CONTEXT, type Capture } from "./candidate";
import { CORRECTIONS, incidentSchema, tell, type Incident } from "./incidents";
import { LESSON_STATE, type LessonParts } from "./parts";

const QUESTION = "question";

/** Turns incidents into candidates: a task's findings at once, and the user's corrections once they say why. */
export class Corrections {
  private readonly listeners = new Set<(incident: Incident) => void>();

  constructor(
    private readonly parts: LessonParts,
    private readonly keyDecisionsOf: (taskId: string) => Promise<string[]>,
  ) {}

  /** Call it while the claim is held. Only the latest correction is asked about. */
  async notice(incident: Incident): Promise<void> {
    const { records, inbox, settings, onChange } = this.parts;
    const { askWhy, fromTasks } = settings().lessons;
    if (!CORRECTIONS.some((kind) => kind === incident.kind)) {
      if (fromTasks) await inbox.add([await this.captureOf(incident, "task")]);
    } else if (askWhy) {
      await records.set(LESSON_STATE, QUESTION, incident);
      for (const listener of this.listeners) listener(incident);
      onChange();
    }
  }

  /** Tells of each correction made in this process. Returns the unsubscriber. */
  subscribe(listener: (incident: Incident) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async unexplained(): Promise<Incident | null> {
    return (
      incidentSchema.safeParse(await this.parts.records.get(LESSON_STATE, QUESTION)).data ?? null
    );
  }

  async explain(reason: string): Promise<void> {
    const { inbox, withClaim } = this.parts;
    const incident = await this.unexplained();
    if (!incident) throw new ProblemError({ code: "no-correction" });
    const capture = await this.captureOf(incident, "correction", requiredText(reason));
    await withClaim(() => inbox.add([capture]));
    await this.dismiss();
  }

  async dismiss(): Promise<void> {
    const { records, withClaim, onChange } = this.parts;
    await withClaim(() => records.set(LESSON_STATE, QUESTION, null));
    onChange();
  }

  private async captureOf(
    incident: Incident,
    origin: Capture["origin"],
    reason?: string,
  ): Promise<Capture> {
    const { taskId, paths } = incident;
    const content = tell(incident, this.parts.settings().language, reason);
    const keyDecisions = await this.keyDecisionsOf(taskId);
    return {
      ...content,
      origin,
      context: { ...NO_CONTEXT, taskId, paths, goal: content.trigger, keyDecisions },
    };
  }
}
