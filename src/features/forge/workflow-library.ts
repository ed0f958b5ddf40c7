import type { Razor } from "../../core/engine/razor";
import { nameKey } from "../../core/notes/names";
import { isRecord } from "../../core/ports/json";
import { ProblemError, problemOf, type Problem } from "../../core/ports/problem";
import { fileNameOf, foldPath, isInside } from "../../core/ports/vault";
import { marksOf, readWorkflow, workflowSource } from "./workflow-file";
import claims from "./workflows/claims-to-theories.json";
import questions from "./workflows/study-questions.json";
import summary from "./workflows/summary.json";

declare module "../../core/engine/razor" {
  interface Topics {
    forge: true;
  }
}

export const SHIPPED = { summary, "study-questions": questions, "claims-to-theories": claims };

/** A workflow as its file has it now. It has not been audited. */
export interface SavedWorkflow {
  /** A shipped one's key, or a file's name without its ending. */
  readonly id: string;
  /** Null for a shipped one. */
  readonly path: string | null;
  readonly value: unknown;
  /** Why `value` is null. */
  readonly problem: Problem | null;
  /** It was forged, and fell short in rehearsal. */
  readonly neverPassed?: boolean;
  /** It may take words from the notes in its `sources`, so it goes only where its own note may. */
  readonly hasSources?: boolean;
}

/** The user's workflows, and those that ship. One of the user's hides a shipped one with its id. */
export class WorkflowLibrary {
  private readonly paths = new Set<string>();
  private listedFolder: string | null = null;

  constructor(private readonly razor: Razor) {}

  noteChanged(path: string): void {
    if (!this.holds(path)) return;
    this.paths.add(path);
    this.razor.notify("forge");
  }

  async all(): Promise<SavedWorkflow[]> {
    const { vault, settings } = this.razor;
    const { folder } = settings.current.forge;
    if (this.listedFolder !== folder && (await vault.spelling(folder)) !== null) {
      for (const path of await vault.list()) if (this.holds(path)) this.paths.add(path);
      this.listedFolder = folder;
    }
    const found = new Map<string, SavedWorkflow>();
    for (const [id, value] of Object.entries(SHIPPED))
      found.set(id, { id, path: null, value, problem: null });
    for (const path of [...this.paths].filter((one) => this.holds(one)).sort()) {
      const saved = await this.read(path);
      if (saved) found.set(nameKey(saved.id), saved);
    }
    return [...found.values()];
  }

  /** By id, path or the name within. */
  async find(name: string): Promise<SavedWorkflow> {
    const all = await this.all();
    const isNamed = (value: unknown): boolean =>
      isRecord(value) && nameKey(String(value.name)) === nameKey(name);
    const found =
      all.find(
        ({ id, path }) => nameKey(id) === nameKey(name) || foldPath(path ?? "") === foldPath(name),
      ) ?? all.findLast(({ value }) => isNamed(value));
    if (!found) throw new ProblemError({ code: "workflow-not-found", name });
    if (found.problem) throw new ProblemError(found.problem);
    return found;
  }

  private holds(path: string): boolean {
    return /\.(?:md|json)$/i.test(path) && isInside(path, this.razor.settings.current.forge.folder);
  }

  private async read(path: string): Promise<SavedWorkflow | null> {
    const id = fileNameOf(path).replace(/\.\w+$/, "");
    try {
      const text = await this.razor.vault.read(path);
      if (text === null || workflowSource(path, text) === null) return null;
      return { id, path, value: readWorkflow(path, text), problem: null, ...marksOf(path, text) };
    } catch (error) {
      return { id, path, value: null, problem: problemOf(error) };
    }
  }
}
