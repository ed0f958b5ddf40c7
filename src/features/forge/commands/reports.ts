import type { Report } from "../../../core/commands/command";
import { inColumns } from "../../../core/commands/layout";
import type { Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { failureOf, reportTasks, settle } from "../../../core/commands/task-report";
import type { Job } from "../../../core/queue/job";
import type { TaskRecord } from "../../../core/queue/task";
import { Forge } from "../forge";
import { versionTable } from "../loop/package-note";
import { bestVersion } from "../loop/state";
import type { RunReport } from "../run/run-task";
import { forgeWords, type ForgeWords } from "../words";

export async function reportForge(session: Session, job: Job): Promise<Report> {
  const { words } = session;
  const say = forgeWords(words);
  const tasks = await settle(session, await startJob(session, job));
  const obstacles = tasks.flatMap((task) => failureOf(task, session));
  const state = await session.razor.get(Forge).stateOf(tasks[0]?.parentTaskId ?? "");
  const json = { tasks, ...state };
  if (tasks.some(({ reason }) => reason?.code === "cancelled"))
    return { json, lines: [], failures: [say.cancelled] };
  if (!state?.stop_reason || obstacles.length > 0) return { json, lines: [], failures: obstacles };

  const { stop_reason: stop, package_path: path } = state;
  const progress = say.progress(state);
  if (path === null) return { json, lines: [progress], failures: [say.nothingMade] };
  const faults = bestVersion(state)?.audit?.required_fixes ?? [];
  return {
    json,
    lines: [
      ...inColumns(versionTable(state, words.language)),
      progress,
      say.package.stops[stop],
      faults.length === 0 ? say.terminal.toRun(path) : path,
    ],
    failures: faults,
  };
}

const describeRun = ({ label }: TaskRecord, run: RunReport, say: ForgeWords): string[] => [
  `${say.ui.ended(label, say.outcomes[run.outcome])} · ${say.used(run.path, run.tokens)}`,
  ...Object.entries(run.outputs).map(
    ([field, value]) => `  ${field}: ${[value].flat().join("; ")}`,
  ),
];

export async function reportRuns(session: Session, job: Job): Promise<Report> {
  const { razor, words } = session;
  const say = forgeWords(words);
  const queued = await startJob(session, job);
  const report = await reportTasks(session, queued);
  const runs: object[] = [];
  const [lines, failures] = [[] as string[], [...(report.failures ?? [])]];
  for (const task of queued) {
    const run = await razor.get(Forge).reportOf(task.taskId);
    if (!run) continue;
    runs.push({ taskId: task.taskId, note: run.request.path, ...run, request: undefined });
    lines.push(...describeRun(task, run, say));
    const question = run.question && `${run.question}\n${say.terminal.toAnswer}`;
    if (run.outcome !== "success")
      failures.push(say.ui.ended(task.label, question || say.reasons[run.reason]));
  }
  return { json: { ...report.json, runs }, lines: [...lines, ...report.lines], failures };
}
