import type { Razor } from "../../core/engine/razor";
import { summaryOf } from "../../core/expression/summary";
import { requiredText } from "../../core/notes/typed-text";
import { nearestLanguage } from "../../core/ports/language-tag";
import { ProblemError } from "../../core/ports/problem";
import { NO_CONTEXT, type Capture } from "./candidate";
import { Inbox, LESSON_STATE } from "./inbox";
import { CORRECTIONS, incidentSchema, tell, type Incident } from "./incidents";

const QUESTION = "question";

/** Turns incidents into candidates: a task's findings at once, and the user's corrections once they say why. */
export class Corrections {
  /** The last that the user made while this process ran. */
  latest: Incident | null = null;

  constructor(private readonly razor: Razor) {}

  /** Call it while the vault's lock is held. What is to be learned is never worth failing the user's own action for. */
  async notice(find: () => Incident[] | Promise<Incident[]>): Promise<void> {
    try {
      for (const incident of await find()) await this.take(incident);
    } catch {
      // A damaged file has been set aside, and the status lists it.
    }
  }

  async unexplained(): Promise<Incident | null> {
    return (
      incidentSchema.safeParse(await this.razor.records.get(LESSON_STATE, QUESTION)).data ?? null
    );
  }

  async explain(reason: string): Promise<void> {
    const incident = await this.unexplained();
    if (!incident) throw new ProblemError({ code: "no-correction" });
    const capture = await this.captureOf(incident, "correction", requiredText(reason));
    await this.razor.queue.withVaultLock(() => this.razor.get(Inbox).add([capture]));
    await this.dismiss();
  }

  async dismiss(): Promise<void> {
    const { records, queue, notify } = this.razor;
    await queue.withVaultLock(() => records.set(LESSON_STATE, QUESTION, null));
    notify("lessons");
  }

  /** Only the latest correction is asked about. */
  private async take(incident: Incident): Promise<void> {
    const { records, settings, notify } = this.razor;
    const { askWhy, fromTasks } = settings.current.lessons;
    if (!CORRECTIONS.some((kind) => kind === incident.kind)) {
      if (fromTasks) await this.razor.get(Inbox).add([await this.captureOf(incident, "task")]);
    } else if (askWhy) {
      await records.set(LESSON_STATE, QUESTION, incident);
      this.latest = incident;
      notify("correction");
      notify("lessons");
    }
  }

  private async captureOf(
    incident: Incident,
    origin: Capture["origin"],
    reason?: string,
  ): Promise<Capture> {
    const { log } = this.razor;
    const language = nearestLanguage(this.razor.noteLanguage);
    const { taskId, paths } = incident;
    const content = tell(incident, language, reason);
    const summary = summaryOf({ id: taskId, events: await log.traceOf(taskId) }, language);
    const keyDecisions = summary.level_0.map(({ text }) => text);
    return {
      ...content,
      origin,
      context: { ...NO_CONTEXT, taskId, paths, goal: content.trigger, keyDecisions },
    };
  }
}
