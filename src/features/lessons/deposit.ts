import * as z from "zod";
import { freePath } from "../../core/notes/free-path";
import { setProperties } from "../../core/notes/frontmatter";
import { inertLine } from "../../core/notes/inert-text";
import { addLinks } from "../../core/notes/link-property";
import { scanLinks } from "../../core/notes/links";
import { localDay } from "../../core/ports/clock";
import { ProblemError } from "../../core/ports/problem";
import { joinPath, type FileEdit } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import { partsKept, type PlanItem } from "./draft";
import { withIndex } from "./lesson-index";
import { lessonPath, lessonText, mergedText, readLesson, type Lesson } from "./lesson-note";
import { INDEX_NAME, INSTRUCTIONS_NAME } from "./library";
import type { LessonParts } from "./parts";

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

/** Throws for an item that lacks a part which its carrier needs. */
export function assertComplete(item: PlanItem): void {
  const { draft } = item;
  const parts = partsKept(item).filter((part) => draft[part].trim() === "");
  if (parts.length > 0)
    throw new ProblemError({ code: "lesson-incomplete", title: draft.title, parts });
}

/** Works a plan into file edits, on the notes as they are now. Each item sees what those before it did. */
export class Deposit {
  readonly report: ChangeReport = [];
  readonly workflows: TaskRequest[] = [];
  private readonly edits = new Map<string, FileEdit>();
  /** Where each lesson of the plan has gone, by the path that the plan gave it. Null is nowhere. */
  private readonly homes = new Map<string, string | null>();

  constructor(private readonly parts: LessonParts) {}

  async add(item: PlanItem): Promise<void> {
    const { carrier, included, draft } = item;
    this.homes.set(item.path, null);
    if (!included) return;
    assertComplete(item);
    if (carrier === "lesson") return this.addLesson(item);
    let path = "";
    if (carrier === "workflow")
      this.workflows.push(this.parts.workflowRequest(`${draft.whenToLoad}\n${draft.fix}`));
    if (carrier === "principle")
      path = await this.append(
        item,
        await this.parts.principlesPath(),
        `- [x] ${inertLine(draft.fix)}`,
      );
    if (carrier === "instruction")
      path = await this.append(item, this.inFolder(INSTRUCTIONS_NAME), `- ${inertLine(draft.fix)}`);
    this.report.push({ change: carrier, title: draft.title, path });
  }

  /** The edits, with the index brought up to date. */
  async finish(): Promise<FileEdit[]> {
    const { library, settings } = this.parts;
    const lessons = new Map<string, Lesson | null>(
      (await library.lessons()).map((lesson) => [lesson.path, lesson]),
    );
    for (const { path, after } of this.edits.values())
      if (path !== (await this.parts.principlesPath()))
        lessons.set(path, readLesson(path, after ?? ""));
    const listed = [...lessons.values()]
      .filter((lesson) => lesson !== null)
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    await this.edit(this.inFolder(INDEX_NAME), (text) =>
      text === null && listed.length === 0 ? null : withIndex(text, listed, settings().language),
    );
    return [...this.edits.values()].filter(({ before, after }) => before !== after);
  }

  private async addLesson(item: PlanItem): Promise<void> {
    const { settings, clock, catalog } = this.parts;
    const { language, lessons } = settings();
    const { draft, relations } = item;
    const resolvedBy = (resolution: string): string[] =>
      relations.flatMap((one) =>
        one.resolution === resolution ? (this.homeOf(one.path) ?? []) : [],
      );
    const [joined] = resolvedBy("merge");
    const path =
      joined ??
      (await freePath(this.parts.vault, lessonPath(lessons.folder, draft), [...this.edits.keys()]));
    if (joined) await this.editExisting(path, (text) => mergedText(text, draft, language));
    else await this.edit(path, () => lessonText(path, item, language, localDay(clock.now())));
    this.homes.set(item.path, path);
    this.report.push({ change: joined ? "merged" : "added", title: draft.title, path });

    const index = await catalog.index();
    for (const old of resolvedBy("replace").filter((other) => other !== path)) {
      await this.editExisting(old, (text) =>
        addLinks(
          index,
          { path: old, text: setProperties(old, text, { status: "deprecated" }) },
          "replacedBy",
          [path],
        ),
      );
      await this.editExisting(path, (text) => addLinks(index, { path, text }, "replaces", [old]));
      this.report.push({ change: "deprecated", title: draft.title, path: old });
    }
  }

  private homeOf(path: string): string | null {
    const home = this.homes.get(path);
    return home === undefined ? path : home;
  }

  private inFolder(name: string): string {
    return joinPath(this.parts.settings().lessons.folder, name);
  }

  /** Adds a line at the end of a note, unless it is there. The line has no pointers to keep it private. */
  private async append({ draft }: PlanItem, path: string, line: string): Promise<string> {
    const { catalog, privacy } = this.parts;
    const { links } = await catalog.index();
    for (const origin of scanLinks(draft.pointers).flatMap(
      ({ target }) => links.resolve(target, "") || [],
    )) {
      if (await privacy.isLessPrivate({ path }, origin))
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
    const text = this.edits.has(path) ? null : await this.parts.vault.read(path);
    const { before, after } = this.edits.get(path) ?? { before: text, after: text };
    this.edits.set(path, { path, before, after: change(after) });
  }
}
