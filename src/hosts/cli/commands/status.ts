import { NODE_STATES, NODE_TYPES } from "../../../core/notes/node-types";
import { isHeld } from "../../../core/queue/task";
import type { CommandTools, Report } from "../../../core/commands/command";
import type { Session } from "../session";
import { taskLine } from "../../../core/commands/task-report";

const ITEMS_LISTED = 10;

export function addStatusCommand({ program, words, action }: CommandTools): void {
  program.command("status").description(words.help.status).action(action(status));
}

async function status({ razor, words }: Session): Promise<Report> {
  const vault = await razor.inspector.status();
  const { tasks, pause, maxConcurrency } = razor.queue.view();
  const { providerId, modelName } = razor.providers.profileFor();
  const { clusters } = await razor.duplicates.findings();
  const spending = await razor.spending.status();
  const needsRepair = (await razor.repairs.list()).map(({ problem }) => problem);
  const say = words.budget;
  const { snapshotRetentionDays, historyRetentionDays } = razor.settings.current;

  const section = (title: string, items: readonly string[]): string[] => {
    if (items.length === 0) return [];
    const more =
      items.length > ITEMS_LISTED ? [words.status.more(items.length - ITEMS_LISTED)] : [];
    return ["", title, ...[...items.slice(0, ITEMS_LISTED), ...more].map((item) => `  ${item}`)];
  };
  const counts = NODE_TYPES.flatMap((type) => Object.values(vault.nodes[type]));
  const lines = [
    ...needsRepair.map((problem) => `${words.problem(problem)}\n`),
    words.status.notes(
      vault.notes,
      counts.reduce((sum, count) => sum + count),
    ),
    ...NODE_TYPES.map((type) => {
      const states = NODE_STATES.map(
        (state) => `${words.states[state]} ${vault.nodes[type][state]}`,
      );
      return `  ${words.nodeType(type).padEnd(10)} ${states.join(" · ")}`;
    }),
    "",
    words.inUse(`${providerId} (${modelName})`),
    words.status.queue(tasks.length),
    `${say.scopes.day}: ${say.spent(spending.today)}`,
    ...spending.gauges.map(
      (gauge) => `${say.title}, ${say.scopes[gauge.scope]}: ${say.gauge(gauge)}`,
    ),
    ...(pause ? [words.queuePaused(words.problem(pause))] : []),
    words.retention(razor.settings.current),
    ...section(
      words.status.held,
      tasks.filter(isHeld).map((task) => taskLine(task, words)),
    ),
    ...section(
      words.duplicates.clusters,
      clusters.map(({ members }) => members.join(", ")),
    ),
    ...section(words.status.stubs, vault.stubs),
    ...section(
      words.status.outOfSchema,
      vault.outOfSchema.map(
        ({ path, nodeType, missing }) =>
          `${path}: ${missing.map((key) => words.field(nodeType, key)).join(", ")}`,
      ),
    ),
    ...section(words.status.faults, [
      ...vault.faults.map((fault) => words.problem(fault)),
      ...vault.copies.map((paths) =>
        words.problem({ code: "duplicate-node-id", paths: [...paths] }),
      ),
    ]),
    ...section(words.status.damagedFiles, vault.damagedFiles),
  ];
  const { notes: noteCount, ...health } = vault;
  const queue = { tasks: tasks.length, pause, maxConcurrency };
  return {
    json: {
      noteCount,
      ...health,
      needsRepair,
      clusters,
      queue,
      spending,
      provider: { providerId, modelName },
      snapshotRetentionDays,
      historyRetentionDays,
    },
    lines,
  };
}
