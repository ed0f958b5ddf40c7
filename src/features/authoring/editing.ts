import type { RevisionRequest } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { listedSources, pathsOf, readSource } from "../../core/engine/sources";
import type { OpenNode } from "../../core/notes/catalog";
import { displayNameOf } from "../../core/notes/concept-names";
import { nameKey } from "../../core/notes/names";
import type { NodeMeta } from "../../core/notes/node";
import type { NodeType } from "../../core/notes/node-types";
import { proseSectionsOf } from "../../core/notes/prose-sections";
import { optionalText, requiredBody, requiredText } from "../../core/notes/typed-text";
import { ProblemError, problemOf, type Problem } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { assertNoHeldBody, groupOf, type TaskRequest } from "../../core/queue/task";
import { identityOf } from "./adoption";
import { adoptionRequest, CLASSIFICATION, type PlannedAdoption } from "./adoption-task";
import { contentRequest, fieldsToWrite } from "./content-task";
import { languageBeside } from "./language";
import { revisableRange, revisionRequest } from "./revision/task";
import { stateRequest } from "./state-task";
import { treeRequest } from "./tree-task";

export interface AdoptionPlan {
  readonly notes: readonly PlannedAdoption[];
  /** Nodes already. */
  readonly adopted: readonly string[];
  /** Notes that cannot be read, or sent to find their type, and are left as they are. */
  readonly skipped: readonly Problem[];
}

/** Work on notes that exist. A method that returns a `Job` has done nothing yet. */
export class Editing {
  constructor(private readonly razor: Razor) {}

  /** The body of a Stub, or the sections that another node lacks; from its `sources`, if it has any. */
  async generate(path: string, guidance?: string, language?: string): Promise<Job> {
    const { catalog, queue } = this.razor;
    const note = await this.openLive(path);
    fieldsToWrite(await this.razor.types.forWriting(note.node.nodeType), note);
    const { nodeId, nodeState } = note.node;
    assertNoHeldBody(queue.view().tasks, nodeId);
    const sources = await listedSources(this.razor, note, []);
    for (const source of sources) await readSource(catalog, source);
    const request = contentRequest(displayNameOf({ path, ...note.node }), {
      nodeId,
      nodeType: note.node.nodeType,
      guidance: optionalText(guidance),
      sources,
      language: await languageBeside(this.razor, note.text, language),
    });
    return { requests: [{ ...request, nodeState }], follows: pathsOf(sources) };
  }

  /** The names of the passages that can be revised alone. */
  async sectionsOf(path: string): Promise<string[]> {
    return proseSectionsOf(await this.razor.catalog.textAt(path)).map(({ name }) => name);
  }

  /** Works on any note. The task ends up held for review. */
  async revise(
    path: string,
    { instruction, section: typed, sources = [], context }: Omit<RevisionRequest, "path">,
  ): Promise<Job> {
    const node = await this.revisable(path);
    const text = await this.razor.catalog.textAt(path);
    const named = proseSectionsOf(text).find(
      ({ name }) => typed && nameKey(name) === nameKey(typed),
    );
    const section = named?.name ?? typed ?? null;
    revisableRange({ path, text }, section);
    const asked = { instruction: requiredText(instruction), section, sources };
    return { requests: [revisionRequest(path, node, asked)], follows: pathsOf(sources), context };
  }

  /** As `revise`, with the new body given and no model. */
  async reviseTo(path: string, body: string): Promise<Job> {
    const node = await this.revisable(path);
    const request = revisionRequest(path, node, { body: requiredBody(path, body) });
    return { requests: [request], ...AT_ONCE };
  }

  async promote(path: string): Promise<Job> {
    return { requests: [stateRequest(await this.openLive(path), "Evergreen")], ...AT_ONCE };
  }

  async demote(path: string): Promise<Job> {
    return { requests: [stateRequest(await this.openLive(path), "Draft")], ...AT_ONCE };
  }

  /** `nodeType` is for the notes that do not name their own. Of the `named` ones, a node whose type is gone gets a new one. */
  async planAdoption(
    paths: readonly string[],
    nodeType: NodeType | null,
    named: readonly string[] = [],
  ): Promise<AdoptionPlan> {
    const { catalog } = this.razor;
    const index = await catalog.index();
    const types = this.razor.types.current;
    const isAdopted = (path: string): boolean => {
      const { node } = index.at(path) ?? {};
      return Boolean(node && (types.idOf(node.nodeType) ?? !named.includes(path)));
    };
    const adopted = paths.filter(isAdopted);
    const skipped: Problem[] = [];
    const notes: PlannedAdoption[] = [];
    const ids = new Set<string>();
    for (const path of paths.filter((other) => !isAdopted(other))) {
      try {
        index.assertWritable(path);
        const own = identityOf(types, path, await catalog.textAt(path));
        const type = own.nodeType ?? nodeType;
        // Having no provider at all is for `jobs` to report.
        if (type === null && !(await this.razor.maySend(CLASSIFICATION, path).catch(() => true)))
          throw new ProblemError({ code: "type-needed", path });
        const keepsId =
          own.nodeId !== null &&
          !ids.has(own.nodeId) &&
          index.withId(own.nodeId).every((twin) => twin.path === path);
        const nodeId = keepsId ? own.nodeId : crypto.randomUUID();
        ids.add(nodeId);
        notes.push({ path, nodeId, nodeType: type, nodeState: own.nodeState });
      } catch (error) {
        skipped.push(problemOf(error));
      }
    }
    return { notes, adopted, skipped };
  }

  /** Gives each copied node an id of its own. */
  async renewId(...paths: readonly string[]): Promise<Job> {
    const requests: TaskRequest[] = [];
    for (const path of paths) {
      const { nodeType } = (await this.razor.catalog.openAt(path)).node;
      requests.push(adoptionRequest(crypto.randomUUID(), { path, nodeType, renewId: true }));
    }
    return { requests, ...AT_ONCE, group: requests.length > 1 ? groupOf(requests) : undefined };
  }

  /** Saves the tree as a Canvas, whose path the finished task has in `paths`. */
  async drawTree(path: string): Promise<Job> {
    const { node } = await this.openLive(path);
    return { requests: [treeRequest(node.nodeId, displayNameOf({ path, ...node }))], ...AT_ONCE };
  }

  /** Null for an ordinary note. Throws for one that is out of shape or archived. */
  private async revisable(path: string): Promise<NodeMeta | null> {
    const { node, fault } = await this.razor.catalog.find(path);
    (await this.razor.catalog.index()).assertWritable(path);
    if (fault) throw new ProblemError(fault);
    if (node) await this.razor.catalog.openAt(path);
    return node;
  }

  private async openLive(path: string): Promise<OpenNode> {
    const { catalog } = this.razor;
    (await catalog.index()).assertWritable(path);
    return catalog.openAt(path);
  }
}
