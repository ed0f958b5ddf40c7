import { MOST_ITERATIONS } from "../../../features/forge/settings";
import { bestVersion, type ForgeState } from "../../../features/forge/loop/state";
import { versionTable } from "../../../features/forge/loop/package-note";
import { PACKAGE_WORDS } from "../../../features/forge/loop/package-words";
import { inColumns } from "../../../core/commands/columns";
import type { CommandTools, Report } from "../../../core/commands/command";
import { findPaths } from "../../../core/commands/note-arguments";
import { repeatable, wholeNumber } from "../options";
import { startJob } from "../../../core/commands/preview";
import type { Session } from "../session";
import { failureOf, settle } from "../../../core/commands/task-report";

type ForgeOptions = Readonly<{ sample?: string[]; iterations?: number; tokens?: number }>;

export function addForgeCommand({ program, words, action }: CommandTools): void {
  const { cli: help } = words.forge;
  program
    .command("forge <requirement...>")
    .description(help.forge)
    .option("--sample <note>", help.sample, repeatable)
    .option("--iterations <n>", help.iterations, wholeNumber(words, MOST_ITERATIONS))
    .option("--tokens <n>", help.tokens, wholeNumber(words, 1_000_000_000))
    .action(action(forge));
}

/** The blackboard as a task, or the last finished step of its group, left it. */
export async function forgeStateOf({ razor }: Session, id: string): Promise<ForgeState | null> {
  const done = (await razor.log.tasksOf(id)).findLast(
    ({ completedAt, reason }) => completedAt && !reason,
  );
  return done ? razor.forge.stateAfter(done.taskId) : null;
}

async function forge(
  session: Session,
  requirement: string[],
  { sample = [], ...limits }: ForgeOptions,
): Promise<Report> {
  const { razor, words } = session;
  const say = words.forge;
  const job = razor.forge.design(requirement.join(" "), {
    samples: await findPaths(session, sample),
    ...limits,
  });
  const tasks = await settle(session, await startJob(session, job));
  const obstacles = tasks.flatMap((task) => failureOf(task, session));
  const state = await forgeStateOf(session, tasks[0]?.parentTaskId ?? "");
  if (!state?.stop_reason || obstacles.length > 0)
    return { json: { tasks, ...state }, lines: [], failures: obstacles };

  const {
    stop_reason: stop,
    package_path: path,
    iteration_count,
    spent_tokens,
    limits: most,
  } = state;
  const faults = bestVersion(state)?.audit?.required_fixes ?? [];
  const progress = say.progress(iteration_count, most.iterations, spent_tokens, most.tokens);
  if (path === null)
    return { json: { tasks, ...state }, lines: [progress], failures: [say.nothingMade] };
  return {
    json: { tasks, ...state },
    lines: [
      ...inColumns(versionTable(state, words.language)),
      progress,
      PACKAGE_WORDS[words.language].stops[stop],
      faults.length === 0 ? say.cli.toRun(path) : path,
    ],
    failures: faults,
  };
}
