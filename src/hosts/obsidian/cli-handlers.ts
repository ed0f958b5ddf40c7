import { requireApiVersion, type CliData, type CliFlags, type Plugin } from "obsidian";
import { editorWords } from "../../i18n/editor-words";
import { NODE_STATES, NODE_TYPES } from "../../core/notes/node-types";
import { problemOf, ProblemError } from "../../core/ports/problem";
import type { TaskRecord } from "../../core/queue/task";
import { describeQueue } from "../../workbench/badge/queue-status";
import type { Workbench } from "../../workbench/workbench";

const LISTED_BY_DEFAULT = 20;

type Answer = Readonly<{ json: object; lines: readonly string[] }>;
type Name = Exclude<keyof ReturnType<typeof editorWords>["cli"], "flags">;
type Handler = Readonly<{ flags?: CliFlags; answer: (given: CliData) => Answer | Promise<Answer> }>;

/** Offers the read and queue commands as `obsidian <plugin id>:<name>`, in an app that has a command line. */
export function addCliHandlers(
  plugin: Plugin,
  workbench: Workbench,
  load: () => Promise<void>,
): void {
  const { words } = workbench;
  const { cli } = editorWords(words);
  const run = async ({ answer }: Handler, given: CliData): Promise<string> => {
    await load();
    try {
      const { json, lines } = await answer(given);
      return "json" in given ? JSON.stringify(json) : lines.join("\n");
    } catch (error) {
      throw error instanceof ProblemError ? new Error(words.problem(problemOf(error))) : error;
    }
  };
  if (requireApiVersion("1.12.2")) {
    for (const [name, handler] of Object.entries(handlersFor(workbench))) {
      const flags = { ...handler.flags, json: { description: cli.flags.json } };
      plugin.registerCliHandler(
        `${plugin.manifest.id}:${name}`,
        cli[name as Name],
        flags,
        (given) => run(handler, given),
      );
    }
  }
}

function handlersFor({ razor, words }: Workbench): Record<Name, Handler> {
  const { queue, log, undo, authoring } = razor;
  const { cli, cliAnswers, queue: queueWords } = editorWords(words);
  const task = { value: "<id>", description: cli.flags.task };
  const oneTask = { task: { ...task, required: true } };

  const lineOf = (each: TaskRecord): string =>
    [each.taskId, words.statuses[each.status], words.task(each), each.label]
      .concat(each.reason ? words.problem(each.reason) : [])
      .join("\t");
  const listing = (tasks: readonly TaskRecord[]): Answer => ({
    json: { tasks },
    lines: tasks.length > 0 ? tasks.map(lineOf) : [cliAnswers.noTasks],
  });
  const summary = (): Answer => {
    const view = queue.view();
    return { json: view, lines: [describeQueue(view, words)?.text ?? queueWords.empty] };
  };

  const status = async (): Promise<Answer> => {
    const vault = await razor.inspector.status();
    const rows = NODE_TYPES.map((type) => [
      words.nodeType(type),
      ...NODE_STATES.map((state) => `${words.states[state]} ${vault.nodes[type][state]}`),
    ]);
    const { json, lines } = summary();
    return {
      json: { ...vault, queue: json },
      lines: [...rows.map((row) => row.join("\t")), ...lines],
    };
  };
  const history = async ({ limit = String(LISTED_BY_DEFAULT) }: CliData): Promise<Answer> => {
    if (!/^[1-9]\d*$/.test(limit)) throw new Error(cliAnswers.badFlag("limit", "<n>"));
    const tasks: TaskRecord[] = [];
    for await (const each of log.finished()) if (tasks.push(each) === Number(limit)) break;
    return listing(tasks);
  };
  const create = async (given: CliData): Promise<Answer> => {
    const { concept, type } = given;
    // A flag that is given no value arrives as "true".
    if (!concept || concept === "true") throw new Error(cliAnswers.badFlag("concept", "<text>"));
    const nodeType = NODE_TYPES.find((each) => each.toLowerCase() === type?.toLowerCase());
    if (type !== undefined && !nodeType)
      throw new Error(cliAnswers.badFlag("type", NODE_TYPES.join("|")));
    const [existing] = await authoring.existingNotes(concept);
    if (existing) {
      return {
        json: { tasks: [], existing: existing.path },
        lines: [cliAnswers.existing(existing.path)],
      };
    }
    const job = authoring.createFromPhrases([concept], { nodeType, stubOnly: "stub" in given });
    const queued = await razor.jobs.start(job);
    return listing("wait" in given ? await log.settle(queued) : queued);
  };

  return {
    status: { answer: status },
    queue: { answer: () => listing(queue.view().tasks) },
    history: { flags: { limit: { value: "<n>", description: cli.flags.limit } }, answer: history },
    pause: { answer: () => queue.pauseAll().then(summary) },
    resume: { answer: () => queue.resumeAll().then(summary) },
    retry: { flags: oneTask, answer: ({ task: id = "" }) => queue.resume([id]).then(summary) },
    cancel: { flags: oneTask, answer: ({ task: id = "" }) => queue.cancel([id]).then(summary) },
    create: {
      flags: {
        concept: { value: "<text>", description: cli.flags.concept, required: true },
        type: { value: NODE_TYPES.join("|"), description: cli.flags.type },
        stub: { description: cli.flags.stub },
        wait: { description: cli.flags.wait },
      },
      answer: create,
    },
    undo: {
      flags: { task },
      answer: async ({ task: id }) =>
        listing(await log.settle(await (id === undefined ? undo.last() : undo.byId(id)))),
    },
    redo: { answer: async () => listing(await log.settle(await undo.redo())) },
  };
}
