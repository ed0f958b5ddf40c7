import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import type { Razor } from "../../core/engine/razor";
import { setProperties } from "../../core/notes/frontmatter";
import { inertLine } from "../../core/notes/inert-text";
import { addLinks } from "../../core/notes/link-property";
import { scanLinks } from "../../core/notes/links";
import { localDay } from "../../core/ports/clock";
import { nearestLanguage } from "../../core/ports/language-tag";
import { ProblemError } from "../../core/ports/problem";
import type { FileEdit } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { CARRIERS, type Carrier } from "./candidate";
import { PARTS_KEPT, planSchema, type Plan, type PlanItem } from "./draft";
import { Inbox } from "./inbox";
import { withIndex } from "./lesson-index";
import { lessonText, mergedText, readLesson, type Lesson } from "./lesson-note";
import { INDEX_NAME, INSTRUCTIONS_NAME, LessonLibrary } from "./library";
import { WaitingPlan } from "./waiting-plan";

export const LESSON_DEPOSIT = "LessonDeposit";

/** `path` is empty for what goes into no note. */
export const changeReportSchema = z.array(
  z.object({
    change: z.enum([
      "added",
      "merged",
      "deprecated",
      "principle",
      "instruction",
      "workflow",
      "none",
    ]),
    title: z.string(),
    path: z.string(),
  }),
);

export type ChangeReport = z.infer<typeof changeReportSchema>;

/** The carriers that this build has. Principles and workflows are other features'. */
export const carriersIn = (razor: Razor): Carrier[] =>
  CARRIERS.filter(
    (carrier) =>
      (carrier !== "principle" || razor.hooks("principlesPath").length > 0) &&
      (carrier !== "workflow" || razor.hooks("designWorkflow").length > 0),
  );

/** Throws for an item that has no carrier here, or lacks a part which its carrier needs. */
export function assertWritable(razor: Razor, { draft, carrier }: PlanItem): void {
  if (!carriersIn(razor).includes(carrier)) throw new ProblemError({ code: "carrier-unavailable" });
  const parts = PARTS_KEPT[carrier].filter((part) => draft[part].trim() === "");
  if (parts.length > 0)
    throw new ProblemError({ code: "lesson-incomplete", title: draft.title, parts });
}

/** Works a plan into file edits, on the notes as they are now. Each item sees what those before it did. */
class Deposit {
  readonly report: ChangeReport = [];
  readonly workflows: TaskRequest[] = [];
  private readonly edits = new Map<string, FileEdit>();
  /** For each note that is written, those that its new text was learned from. */
  private readonly origins = new Map<string, string[]>();
  /** Where each lesson of the plan has gone, by the path that the plan gave it. Null is nowhere. */
  private readonly homes = new Map<string, string | null>();

  constructor(
    private readonly razor: Razor,
    private readonly library: LessonLibrary,
    private readonly principlesPath: string,
  ) {}

  /** Its lesson has no note, so nothing is merged into it or replaces it. */
  leaveOut({ path }: PlanItem): void {
    this.homes.set(path, null);
  }

  async add(item: PlanItem): Promise<void> {
    const { carrier, included, draft } = item;
    this.leaveOut(item);
    if (!included) return;
    assertWritable(this.razor, item);
    if (carrier === "lesson") return this.addLesson(item);
    const line = inertLine(draft.fix);
    let path = "";
    if (carrier === "workflow")
      for (const design of this.razor.hooks("designWorkflow"))
        this.workflows.push(design(`${draft.whenToLoad}\n${draft.fix}`));
    if (carrier === "principle")
      path = await this.append(item, this.principlesPath, `- [x] ${line}`);
    if (carrier === "instruction")
      path = await this.append(item, this.library.pathTo(INSTRUCTIONS_NAME), `- ${line}`);
    this.report.push({ change: carrier, title: draft.title, path });
  }

  /** The edits, with the index brought up to date. */
  async finish(): Promise<FileEdit[]> {
    const lessons = new Map<string, Lesson | null>(
      (await this.library.lessons()).map((lesson) => [lesson.path, lesson]),
    );
    for (const { path, after } of this.edits.values())
      if (path !== this.principlesPath) lessons.set(path, readLesson(path, after ?? ""));
    const listed = [...lessons.values()]
      .filter((lesson) => lesson !== null)
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    await this.edit(this.library.pathTo(INDEX_NAME), (text) =>
      text === null && listed.length === 0
        ? null
        : withIndex(text, listed, nearestLanguage(this.razor.noteLanguage)),
    );
    this.origins.set(
      this.library.pathTo(INDEX_NAME),
      listed.flatMap(({ path }) => [path, ...(this.origins.get(path) ?? [])]),
    );
    return Promise.all(
      [...this.edits.values()]
        .filter(({ before, after }) => before !== after)
        .map((edit) => takingFrom(this.razor.vault, this.origins.get(edit.path) ?? [], edit)),
    );
  }

  private async addLesson(item: PlanItem): Promise<void> {
    const { clock, catalog } = this.razor;
    const language = nearestLanguage(this.razor.noteLanguage);
    const { draft, relations } = item;
    const resolvedBy = (resolution: string): string[] =>
      relations.flatMap((one) =>
        one.resolution === resolution ? (this.homeOf(one.path) ?? []) : [],
      );
    const [joined] = resolvedBy("merge");
    const path = joined ?? (await this.library.freePathFor(draft, [...this.edits.keys()]));
    if (joined) await this.editExisting(path, (text) => mergedText(text, draft, language));
    else await this.edit(path, () => lessonText(path, item, language, localDay(clock.now())));
    await this.learn(path, item);
    this.homes.set(item.path, path);
    this.report.push({ change: joined ? "merged" : "added", title: draft.title, path });

    const index = await catalog.index();
    for (const old of resolvedBy("replace").filter((other) => other !== path)) {
      await this.editExisting(old, (before) => {
        const text = setProperties(old, before, { status: "deprecated" });
        return addLinks(index, { path: old, text }, "replacedBy", [path]);
      });
      await this.editExisting(path, (text) => addLinks(index, { path, text }, "replaces", [old]));
      this.report.push({ change: "deprecated", title: draft.title, path: old });
    }
  }

  private homeOf(path: string): string | null {
    const home = this.homes.get(path);
    return home === undefined ? path : home;
  }

  /** Notes that `path` takes this item's text, and gives the notes that the item points to. */
  private async learn(path: string, { draft }: PlanItem): Promise<string[]> {
    const { links } = await this.razor.catalog.index();
    const origins = scanLinks(draft.pointers).flatMap(
      ({ target }) => links.resolve(target, "") ?? [],
    );
    this.origins.set(path, [...(this.origins.get(path) ?? []), ...origins]);
    return origins;
  }

  /** Adds a line at the end of a note, unless it is there. The line has no pointers to keep it private. */
  private async append(item: PlanItem, path: string, line: string): Promise<string> {
    for (const origin of await this.learn(path, item)) {
      if (await this.razor.privacy.isLessPrivate({ path }, origin))
        throw new ProblemError({ code: "lesson-private", path: origin });
    }
    await this.edit(path, (before) => {
      const text = before ?? "";
      if (text.split(/\r?\n/).includes(line)) return text;
      const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
      return text + (text === "" || text.endsWith("\n") ? "" : lineEnd) + line + lineEnd;
    });
    return path;
  }

  private editExisting(path: string, change: (text: string) => string): Promise<void> {
    return this.edit(path, (text) => {
      if (text === null) throw new ProblemError({ code: "note-not-found", name: path });
      return change(text);
    });
  }

  private async edit(path: string, change: (text: string | null) => string | null): Promise<void> {
    const text = this.edits.has(path) ? null : await this.razor.vault.read(path);
    const { before, after } = this.edits.get(path) ?? { before: text, after: text };
    this.edits.set(path, { path, before, after: change(after) });
  }
}

/** Carries out a confirmed plan as one change. With no items, it only rebuilds the index. */
export const depositTask = (razor: Razor): TaskHandler<Plan> => ({
  taskType: LESSON_DEPOSIT,
  payload: planSchema,
  needs: [],

  async run({ items }) {
    const [principlesPath = ""] = await razor.gather("principlesPath");
    const deposit = new Deposit(razor, razor.get(LessonLibrary), principlesPath);
    for (const item of await razor.get(WaitingPlan).items()) deposit.leaveOut(item);
    for (const item of items) await deposit.add(item);
    const records = await razor
      .get(Inbox)
      .settling(items.flatMap(({ included, candidateId }) => (included ? candidateId : [])));
    const changes = { ...fileChanges(...(await deposit.finish())), records };
    return { changes, result: deposit.report, next: deposit.workflows };
  },

  async afterCompletion({ items }, { taskId }) {
    const report = changeReportSchema.parse(await razor.log.resultOf(taskId));
    // The report has one such line for each lesson, in their order.
    const homes = report.filter(({ change }) => change === "added" || change === "merged");
    const lessons = items.filter(({ included, carrier }) => included && carrier === "lesson");
    const plan = razor.get(WaitingPlan);
    // To leave a draft out is not to discard it: a sentence to remember is kept nowhere else.
    await plan.revise(items.filter(({ included }) => !included));
    const written = items.filter(({ included }) => included);
    await plan.remove(written, (item) => homes[lessons.indexOf(item)]?.path);
  },
});
