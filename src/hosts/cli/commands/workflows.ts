import type { CliWords } from "../../../i18n/cli-words";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import type { NamedWorkflow } from "../../../features/forge/forge";
import type { RunReport } from "../../../features/forge/run/run-task";
import { readWorkflow } from "../../../features/forge/workflow-file";
import { workflowName } from "../../../features/forge/words/index";
import { LIMITS } from "../../../core/ports/limits";
import { problemOf, ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import type { TaskRecord } from "../../../core/queue/task";
import type { CommandTools, Report } from "../../../core/commands/command";
import { findPaths, folderArgument } from "../../../core/commands/note-arguments";
import { assertNoPreview, startJob } from "../../../core/commands/preview";
import type { Session } from "../session";
import { reportTasks } from "../../../core/commands/task-report";
import { forgeStateOf } from "./forge";

type RunOptions = Readonly<{ selection?: string; answer?: string }>;

export function addWorkflowCommands({ program, words, action }: CommandTools): void {
  const { cli: help } = words.forge;
  program.command("audit <file>").description(help.audit).action(action(audit));
  program
    .command("run <workflow> <note...>")
    .description(help.run)
    .option("--selection <text>", help.selection)
    .option("--answer <text>", help.answer)
    .action(
      action(async (session, name: string, notes: string[], options: RunOptions) =>
        reportRuns(
          session,
          await session.razor.forge.run(
            await findWorkflow(session, name),
            await findNotes(session, notes),
            options,
          ),
        ),
      ),
    );
  const workflows = program.command("workflows").description(help.workflows).action(action(list));
  workflows
    .command("copy <workflow>")
    .description(help.copy)
    .action(
      action(async (session, name: string) => {
        const job = session.razor.forge.copy(await findWorkflow(session, name));
        const queued = await startJob(session, job);
        const report = await reportTasks(session, queued);
        const written = (await session.razor.log.settle(queued)).flatMap(({ paths }) => paths);
        return { ...report, lines: [...written, ...report.lines] };
      }),
    );
  workflows
    .command("rules")
    .description(help.rules)
    .option("--forget <id...>", help.forget)
    .action(action(rules));
  workflows
    .command("replay <fingerprint>")
    .description(help.replay)
    .option("--task <id>", help.replayTask)
    .action(
      action(async (session, fingerprint: string, { task }: { task?: string }) => {
        const { forge } = session.razor;
        const state = await (task === undefined ? forge.stateAfter() : forgeStateOf(session, task));
        if (!state) throw new ProblemError({ code: "failure-not-found", fingerprint });
        return reportRuns(session, forge.replay(state, fingerprint));
      }),
    );
}

/** A file, from here or from the vault, or else a saved workflow. */
async function findWorkflow(session: Session, name: string): Promise<NamedWorkflow> {
  const { razor, location } = session;
  for (const path of [session.fileAt(name), join(location.root, name)]) {
    const file = fs.statSync(path, { throwIfNoEntry: false });
    if (!file?.isFile()) continue;
    if (file.size > LIMITS.noteBytes)
      throw new ProblemError({ code: "note-too-large", path: name, limitBytes: LIMITS.noteBytes });
    return {
      id: basename(name).replace(/\.\w+$/, ""),
      value: readWorkflow(name, fs.readFileSync(path, "utf8")),
    };
  }
  return razor.forge.library.find(name);
}

async function findNotes(session: Session, references: readonly string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const reference of references) {
    const within = await session.razor.editing.notesIn(folderArgument(session, reference));
    paths.push(...(within.length > 0 ? within : await findPaths(session, [reference])));
  }
  return [...new Set(paths)];
}

async function audit(session: Session, name: string): Promise<Report> {
  const { razor, words } = session;
  try {
    const report = await razor.forge.audit((await findWorkflow(session, name)).value);
    const lines = [
      `${report.decision}: ${report.reason}`,
      ...report.risks_to_validate.map((risk) => `? ${risk}`),
    ];
    return { json: report, lines, failures: report.required_fixes };
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== "workflow-unreadable") throw error;
    const fixes = [words.problem(problem)];
    return {
      json: { ...(await razor.forge.audit(null)), required_fixes: fixes },
      lines: [],
      failures: fixes,
    };
  }
}

const describeRun = ({ label }: TaskRecord, run: RunReport, say: CliWords["forge"]): string[] => [
  `${say.ui.ended(label, say.outcomes[run.outcome])} · ${say.used(run.path, run.tokens)}`,
  ...Object.entries(run.outputs).map(
    ([field, value]) => `  ${field}: ${[value].flat().join("; ")}`,
  ),
];

async function reportRuns(session: Session, job: Job): Promise<Report> {
  const { razor, words } = session;
  const say = words.forge;
  const queued = await startJob(session, job);
  const report = await reportTasks(session, queued);
  const runs: object[] = [];
  const [lines, failures] = [[] as string[], [...(report.failures ?? [])]];
  for (const task of queued) {
    const run = await razor.forge.reportOf(task.taskId);
    if (!run) continue;
    runs.push({ taskId: task.taskId, note: run.request.path, ...run, request: undefined });
    lines.push(...describeRun(task, run, say));
    const question = run.question && `${run.question}\n${say.cli.toAnswer}`;
    if (run.outcome !== "success")
      failures.push(say.ui.ended(task.label, question || say.reasons[run.reason]));
  }
  return { json: { ...report.json, runs }, lines: [...lines, ...report.lines], failures };
}

async function list({ razor: { forge }, words }: Session): Promise<Report> {
  const say = words.forge;
  const workflows = [];
  for (const saved of await forge.library.all()) {
    const { decision } = await forge.audit(saved.value);
    workflows.push({ id: saved.id, name: workflowName(saved, say), path: saved.path, decision });
  }
  return {
    json: { workflows },
    lines: workflows.map(
      ({ id, name, path, decision }) =>
        `${id}  (${path ?? `${say.cli.shipped}: ${name}`})${decision === "Pass" ? "" : `  ${say.ui.rejected}`}`,
    ),
  };
}

async function rules(
  { razor: { forge }, words, options }: Session,
  { forget }: { forget?: string[] },
): Promise<Report> {
  if (forget) {
    assertNoPreview(options, "workflows rules", words);
    await forge.forgetRules(forget);
  }
  const all = await forge.rules();
  const lines = all.map(
    ({ id, cause, rule, evidence }) => `${id}  ${cause} ×${evidence.length}  ${rule}`,
  );
  return { json: { rules: all }, lines: all.length > 0 ? lines : [words.forge.cli.noRules] };
}
