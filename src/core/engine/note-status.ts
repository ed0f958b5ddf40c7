import { childrenOf } from "../../features/authoring/children";
import type { NoteCatalog } from "../notes/catalog";
import type { NodeMeta } from "../notes/node";
import { parseBody } from "../notes/parse";
import { passagesOf } from "../notes/passages";
import type { Problem } from "../ports/problem";
import type { Privacy } from "../privacy/privacy";
import { isHeld, type TaskRecord } from "../queue/task";
import type { TaskQueue } from "../queue/task-queue";
import { factStandingOf, type FactStanding } from "../../features/facts/section";

export type NoteAction =
  /** Answer the note's held task. */
  | "review"
  /** Open the cluster of duplicates that locks it. */
  | "resolveDuplicate"
  | "renewId"
  | "adopt"
  | "generate"
  /** `editing.generate` on a note that has a body: add the sections it lacks. */
  | "complete"
  | "promote"
  | "demote"
  | "deepen"
  | "revise"
  | "verify"
  | "checkConsistency"
  | "abstract"
  /** Write another note from this one, or from a part of it. */
  | "useAsSource"
  | "tree";

/** Where one note stands, for the badge, the menus and the palette. */
export interface NoteStanding {
  readonly path: string;
  /** Null for an ordinary note. */
  readonly node: NodeMeta | null;
  /** Why the note cannot be read, is out of shape, or shares its id. */
  readonly fault: Problem | null;
  readonly excluded: boolean;
  /** The cluster of duplicates that keeps models from writing to it. */
  readonly lockedBy: string | null;
  /** The keys of the sections that it lacks. */
  readonly missing: readonly string[];
  /** Null if its facts were never checked. */
  readonly facts: FactStanding | null;
  /** Its unfinished and failed tasks. */
  readonly tasks: readonly TaskRecord[];
  /** Exactly those that are valid now, the most pressing first. */
  readonly actions: readonly NoteAction[];
}

export interface StandingParts {
  readonly catalog: NoteCatalog;
  readonly privacy: Privacy;
  readonly queue: TaskQueue;
  readonly lockOf: (path: string) => Promise<Readonly<{ clusterId: string }> | null>;
}

/** Null for a file that is not a note. */
export async function standingOf(
  path: string,
  { catalog, privacy, queue, lockOf }: StandingParts,
): Promise<NoteStanding | null> {
  const index = await catalog.index();
  const entry = index.at(path);
  if (!entry) return null;
  const { node } = entry;
  const text = await catalog.textAt(path).catch(() => "");
  const twins = node ? index.withId(node.nodeId).map((twin) => twin.path) : [];
  const isCopied = twins.length > 1;
  const fault: Problem | null = isCopied
    ? { code: "duplicate-node-id", paths: twins }
    : entry.fault;
  const tasks = queue.view().tasks.filter(({ targetId }) => targetId === (node?.nodeId ?? path));
  const excluded = privacy.excludes(path, text);
  const lockedBy = (await lockOf(path))?.clusterId ?? null;

  const state = node?.nodeState;
  const missing = node && state !== "Stub" ? parseBody(node.nodeType, text).missing : [];
  const isFree = !fault && tasks.every(({ status }) => status === "Failed");
  const mayRead = !fault && !excluded;
  const mayWrite = isFree && mayRead && lockedBy === null;
  const hasProse = passagesOf(text).length > 0;
  const valid: Record<NoteAction, boolean> = {
    review: tasks.some(isHeld),
    resolveDuplicate: lockedBy !== null,
    renewId: isCopied,
    adopt: !node && (!fault || fault.code === "bad-node-property"),
    generate: mayWrite && state === "Stub",
    promote: isFree && state === "Draft",
    deepen:
      mayRead &&
      node !== null &&
      childrenOf({ path, text, node }, index).some((child) => !child.existing),
    revise: mayWrite && hasProse,
    verify: mayWrite && hasProse,
    complete: mayWrite && missing.length > 0,
    demote: isFree && state === "Evergreen",
    checkConsistency: mayRead && hasProse,
    abstract: mayRead,
    useAsSource: mayRead,
    tree: !fault && node !== null,
  };
  const isArchived = node !== null && !twins.includes(path);
  const actions = (Object.keys(valid) as NoteAction[]).filter(
    (action) => valid[action] && !isArchived,
  );
  const facts = factStandingOf(text, (target) => index.links.resolve(target, path));
  return { path, node, fault, excluded, lockedBy, missing, facts, tasks, actions };
}
