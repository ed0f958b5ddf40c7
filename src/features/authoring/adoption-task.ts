import * as z from "zod";
import { fileChanges, NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { pathsOf } from "../../core/engine/sources";
import { replyOf } from "../../core/models/reply-schema";
import { setProperties } from "../../core/notes/frontmatter";
import { noteNameOf } from "../../core/notes/names";
import { nodeInText } from "../../core/notes/node";
import type { NodeState, NodeType } from "../../core/notes/node-types";
import { openingOf } from "../../core/notes/note-openings";
import { notesDefining } from "../../core/notes/types/definition";
import { describeTypes } from "../../core/notes/types/describe";
import type { Job } from "../../core/queue/job";
import { groupOf, type TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { identityOf } from "./adoption";
import { PROMPTS } from "./prompts";

export const ADOPTION = "Adoption";
export const CLASSIFICATION = "Classification";

const adoptionSchema = z.object({
  path: z.string(),
  nodeType: z.string(),
  /** The note is a copy of a node, and is to become one of its own. */
  renewId: z.boolean(),
});

const classificationSchema = z.object({ path: z.string() });

type Adoption = z.infer<typeof adoptionSchema>;
type Classification = z.infer<typeof classificationSchema>;

/** The target of either task is the id that the note is to have. */
export const adoptionRequest = (nodeId: string, payload: Adoption): TaskRequest => ({
  taskType: ADOPTION,
  ...(payload.renewId && { action: "renewId" }),
  label: noteNameOf(payload.path),
  targetId: nodeId,
  payload,
});

export interface PlannedAdoption {
  readonly path: string;
  readonly nodeId: string;
  /** Null where neither the user nor the note names one, so that the model must. */
  readonly nodeType: NodeType | null;
  readonly nodeState: NodeState;
}

export function adoptionJob(notes: readonly PlannedAdoption[]): Job {
  const requests = notes.map(({ path, nodeId, nodeType }) =>
    nodeType
      ? adoptionRequest(nodeId, { path, nodeType, renewId: false })
      : { taskType: CLASSIFICATION, label: noteNameOf(path), targetId: nodeId, payload: { path } },
  );
  const runNow = requests.every(({ taskType }) => taskType === ADOPTION);
  return { requests, runNow, group: groupOf(requests) };
}

/** Makes an existing note a node, in place, by adding our three keys and nothing else. */
export const adoptionTask = ({ catalog, types }: Razor): TaskHandler<Adoption> => ({
  taskType: ADOPTION,
  payload: adoptionSchema,
  needs: [],

  async run({ path, nodeType, renewId }, { task: { targetId: nodeId } }) {
    const before = await catalog.textAt(path);
    const [registry, node] = [await types.load(), nodeInText(path, before)];
    if (!renewId && node && registry.find(node.nodeType)) return { changes: NO_CHANGES };
    const { nodeState } = identityOf(registry, path, before);
    const after = setProperties(
      path,
      before,
      renewId ? { nodeId } : { nodeId, nodeType, nodeState },
    );
    return { changes: fileChanges({ path, before, after }) };
  },
});

const reasonSchema = z.object({
  // It is there to make the model think, and is never read.
  reason: z
    .string()
    .catch("")
    .meta({ maxLength: 160, description: "What the subject is, in a few words." }),
});

const REPLY_TOKENS = 1_000;

/** Asks the model for the type of a note that is to be adopted. */
export const classificationTask = (razor: Razor): TaskHandler<Classification> => ({
  taskType: CLASSIFICATION,
  payload: classificationSchema,
  needs: ["chat"],
  activity: "identify",
  largestCall: {
    prompt: PROMPTS.classification,
    extra: 5_000,
    reply: REPLY_TOKENS,
    isSole: true,
    skims: true,
  },
  sends: async ({ path }) => [
    path,
    ...pathsOf(notesDefining(...(await razor.types.offeredTo(CLASSIFICATION)))),
  ],

  async run({ path }, context) {
    const types = await razor.types.offeredTo(CLASSIFICATION);
    const { kind: nodeType } = await razor.ask(context, {
      prompt: PROMPTS.classification,
      step: "kind",
      variables: { types: describeTypes(types) },
      data: { note: await openingOf(razor.catalog, path) },
      notes: [path],
      unwritten: ["reason"],
      typeNotes: notesDefining(...types),
      ...replyOf(reasonSchema.extend({ kind: z.enum(types.map(({ id }) => id)) })),
      maxOutputTokens: REPLY_TOKENS,
    });
    const next = [adoptionRequest(context.task.targetId, { path, nodeType, renewId: false })];
    return { changes: NO_CHANGES, next };
  },
});
