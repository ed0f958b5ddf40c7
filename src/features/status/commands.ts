import type { Report } from "../../core/commands/command";
import type { Session } from "../../core/commands/session";
import { taskLine } from "../../core/commands/task-report";
import { NODE_STATES } from "../../core/notes/node-types";
import { ProblemError } from "../../core/ports/problem";
import { isHeld } from "../../core/queue/task";
import { commandsWith } from "../../workbench/command-table";
import { statusWords } from "./words";

const ITEMS_LISTED = 10;

const command = commandsWith(statusWords);

export const statusCommands = [
  command("status", {
    bearsDamage: true,
    worksInInnerVault: true,
    inApp: {
      name: "status",
      json: ({ noteCount }, razor) => ({ notes: noteCount, queue: razor.queue.view() }),
    },
    run: (_, session) => showStatus(session),
  }),
];

async function showStatus(session: Session): Promise<Report> {
  const { razor, words } = session;
  const [say, { budget }] = [statusWords(words), words];
  const vault = await razor.inspector.status();
  const { tasks, pause, maxConcurrency } = razor.queue.view();
  const provider = providerInUse(session);
  const added = await razor.gather("status", session);
  const spending = await razor.spending.status();
  const needsRepair = (await razor.repairs.list()).map(({ problem }) => problem);
  const stopsSending = needsRepair.length > 0 ? null : await razor.rules.fault();
  const { snapshotRetentionDays, historyRetentionDays } = razor.settings.current;

  const section = (title: string, items: readonly string[]): string[] => {
    const rows = items.slice(0, ITEMS_LISTED);
    if (items.length > ITEMS_LISTED) rows.push(say.more(items.length - ITEMS_LISTED));
    return rows.length === 0 ? [] : ["", title, ...rows.map((row) => `  ${row}`)];
  };
  const counts = Object.values(vault.nodes).flatMap((states) => Object.values(states));
  const typed = counts.reduce((sum, count) => sum + count);
  const held = tasks.filter(isHeld).map((task) => taskLine(task, words));
  const lines = [
    ...needsRepair.map((problem) => `${words.problem(problem)}\n`),
    ...(stopsSending ? [`${words.problem(stopsSending)}\n`] : []),
    say.notes(vault.notes, typed),
    ...Object.entries(vault.nodes).map(([type, count]) => {
      const states = NODE_STATES.map((state) => `${words.states[state]} ${count[state]}`);
      return `  ${words.nodeType(type).padEnd(10)} ${states.join(" · ")}`;
    }),
    "",
    provider.line,
    say.queue(tasks.length),
    `${budget.scopes.day}: ${budget.spent(spending.today)}`,
    ...spending.gauges.map(
      (gauge) => `${budget.title}, ${budget.scopes[gauge.scope]}: ${budget.gauge(gauge)}`,
    ),
    ...(pause ? [words.queuePaused(words.problem(pause))] : []),
    words.retention(razor.settings.current),
    ...section(say.held, held),
    ...added.flatMap(({ title, items }) => section(title, items)),
    ...section(say.stubs, vault.stubs),
    ...section(
      say.outOfSchema,
      vault.outOfSchema.map(
        ({ path, nodeType, missing }) =>
          `${path}: ${missing.map((key) => words.field(nodeType, key)).join(", ")}`,
      ),
    ),
    ...section(say.faults, [
      ...vault.faults.map((fault) => words.problem(fault)),
      ...vault.copies.map((paths) =>
        words.problem({ code: "duplicate-node-id", paths: [...paths] }),
      ),
    ]),
    ...section(say.damagedFiles, vault.damagedFiles),
  ];
  const { notes, ...health } = vault;
  const json = {
    noteCount: notes,
    ...health,
    needsRepair,
    stopsSending,
    ...Object.fromEntries(added.flatMap((part) => Object.entries(part.json))),
    queue: { tasks: tasks.length, pause, maxConcurrency },
    spending,
    provider: provider.json,
    snapshotRetentionDays,
    historyRetentionDays,
  };
  return { json, lines };
}

/** The status does not depend on having one, unless the run names it. */
function providerInUse(session: Session): Readonly<{ json: object | null; line: string }> {
  const { razor, words, options } = session;
  try {
    const { providerId, modelName } = razor.providers.profileFor();
    const line = statusWords(words).inUse(`${providerId} (${modelName})`);
    return { json: { providerId, modelName }, line };
  } catch (error) {
    if (options.provider !== undefined || !(error instanceof ProblemError)) throw error;
    return { json: null, line: words.problem(error.problem) };
  }
}
