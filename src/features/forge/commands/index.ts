import * as z from "zod";
import { UsageError, type Report } from "../../../core/commands/command";
import { field, noteField, textField, wholeNumber } from "../../../core/commands/fields";
import { findFolder, findNote, type Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks } from "../../../core/commands/task-report";
import { ProblemError, problemOf } from "../../../core/ports/problem";
import { commandsWith } from "../../../workbench/command-table";
import { forgetRules } from "../design-rules";
import { Forge, type NamedWorkflow, type WorkflowRunOptions } from "../forge";
import { MOST_ITERATIONS } from "../settings";
import { openForge } from "../ui/forge-dialog";
import { openRunOnFolder } from "../ui/run-dialog";
import { ICON } from "../ui/views";
import { fitWarnings, forgeWords, workflowName } from "../words";
import { marksOf, readWorkflow } from "../workflow-file";
import { reportForge, reportRuns } from "./reports";

const MOST_TOKENS = 1_000_000_000;

const command = commandsWith(forgeWords);

/** A file, from here or from the vault, or else a saved workflow. */
async function findWorkflow(session: Session, name: string): Promise<NamedWorkflow> {
  const { razor, shell } = session;
  const file =
    shell && [name, shell.onDisk(shell.vaultRoot, name)].find((path) => shell.isFile(path));
  if (!shell || !file) return razor.get(Forge).library.find(name);
  const id = name.replace(/^.*[\\/]/, "").replace(/\.\w+$/, "");
  const text = await shell.readText(file);
  const path = (await razor.catalog.index()).at(findFolder(session, file))?.path;
  return { id, path, value: readWorkflow(name, text), ...marksOf(name, text) };
}

/** Each reference is a folder or a note. */
async function findNotes(session: Session, references: readonly string[]): Promise<string[]> {
  const index = await session.razor.catalog.index();
  const paths: string[] = [];
  for (const reference of references) {
    const folder = findFolder(session, reference);
    if (!index.isFolder(folder)) paths.push((await findNote(session, reference)).path);
    else if (index.pathsIn(folder).length > 0) paths.push(...index.pathsIn(folder));
    else throw new ProblemError({ code: "note-archived", path: folder });
  }
  return [...new Set(paths)];
}

/** Warns before a run, and offers someone at the terminal a budget that holds every note. */
async function heed(
  { razor, terminal, words, options: { preview } }: Session,
  named: NamedWorkflow,
  paths: readonly string[],
  options: WorkflowRunOptions,
): Promise<WorkflowRunOptions> {
  const say = forgeWords(words);
  const fit = await razor.get(Forge).fit(named, paths, options);
  const { overBudget, overContext } = fitWarnings(fit, say);
  for (const warning of [named.neverPassed && say.neverPassed, overContext, overBudget])
    if (warning) terminal.say(warning);
  if (!overBudget) return options;
  const asks = terminal.isInteractive && !terminal.takesDefaults && !preview;
  if (asks && (await terminal.confirm(say.terminal.raise(fit.enough), false)))
    return { ...options, tokens: fit.enough };
  terminal.say(say.terminal.toRaise(fit.enough));
  return options;
}

async function reportAudit(session: Session, name: string): Promise<Report> {
  const { razor, words } = session;
  try {
    const report = await razor.get(Forge).audit((await findWorkflow(session, name)).value);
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
      json: { ...(await razor.get(Forge).audit(null)), required_fixes: fixes },
      lines: [],
      failures: fixes,
    };
  }
}

export const commands = [
  command("forge", {
    input: {
      requirement: z.array(textField()).min(1),
      sample: z.array(noteField()).optional(),
      iterations: wholeNumber(MOST_ITERATIONS).optional(),
      tokens: wholeNumber(MOST_TOKENS).optional(),
    },
    args: ["requirement"],
    run: ({ requirement, sample: samples, ...limits }, session) =>
      reportForge(
        session,
        session.razor.get(Forge).design(requirement.join(" "), { samples, ...limits }),
      ),
    actions: { forge: { on: "palette", icon: ICON, run: openForge } },
  }),

  command("audit", {
    input: { file: textField() },
    args: ["file"],
    run: ({ file }, session) => reportAudit(session, file),
  }),

  command("run", {
    input: {
      workflow: textField(),
      note: z.array(textField()).min(1),
      selection: textField().optional(),
      answer: textField().optional(),
      tokens: wholeNumber(MOST_TOKENS).optional(),
    },
    args: ["workflow", "note"],
    async run({ workflow, note, ...options }, session) {
      const named = await findWorkflow(session, workflow);
      const paths = await findNotes(session, note);
      const forge = session.razor.get(Forge);
      return reportRuns(
        session,
        await forge.run(named, paths, await heed(session, named, paths, options)),
      );
    },
    actions: {
      "run-workflow-on-folder": {
        on: "palette",
        icon: ICON,
        run: async (workbench) => openRunOnFolder(workbench, await workbench.shell.pickFolder()),
      },
      "run-workflow-on-picked-folder": {
        on: "files",
        icon: ICON,
        at: (workbench, { notes, folders: [folder, ...others] }) =>
          folder !== undefined && notes.length + others.length === 0
            ? () => openRunOnFolder(workbench, folder)
            : null,
      },
    },
  }),

  command("workflows", {
    async run(_, { razor, words }) {
      const [forge, say] = [razor.get(Forge), forgeWords(words)];
      const workflows = [];
      for (const saved of await forge.library.all()) {
        const { id, path, value, neverPassed = false } = saved;
        const { decision } = await forge.audit(value);
        workflows.push({ id, name: workflowName(saved, say), path, decision, neverPassed });
      }
      const lines = workflows.map(({ id, name, path, decision, neverPassed }) =>
        [
          `${id}  (${path ?? `${say.terminal.shipped}: ${name}`})`,
          ...(decision === "Pass" ? [] : [say.ui.rejected]),
          ...(neverPassed ? [say.neverPassed] : []),
        ].join("  "),
      );
      const latest = await forge.latest();
      if (latest?.isCancelled)
        lines.push("", say.ui.ended(say.ui.latest, latest.label), say.cancelled);
      return { json: { workflows }, lines };
    },
  }),

  command("workflows copy", {
    input: { workflow: textField() },
    args: ["workflow"],
    async run({ workflow }, session) {
      const { razor } = session;
      const named = await findWorkflow(session, workflow);
      const queued = await startJob(session, await razor.get(Forge).copy(named));
      const report = await reportTasks(session, queued);
      const written = (await razor.log.settle(queued)).flatMap(({ paths }) => paths);
      return { ...report, lines: [...written, ...report.lines] };
    },
  }),

  command("workflows rules", {
    input: {
      forget: z.array(field(z.string(), { placeholder: "id", takesRest: true })).optional(),
    },
    async run({ forget }, { razor, words, options }) {
      if (forget && options.preview) throw new UsageError(words.usage.noPreview("workflows rules"));
      if (forget) await forgetRules(razor, forget);
      const rules = await razor.get(Forge).rules();
      const { ui, terminal } = forgeWords(words);
      const lines = rules.map(
        ({ id, cause, rule, evidence, status }) =>
          `${id}  ${cause} ×${evidence.length}  ${rule}${status === "borne_out" ? "" : ` ${ui.untried}`}`,
      );
      return { json: { rules }, lines: rules.length > 0 ? lines : [terminal.noRules] };
    },
  }),

  command("workflows replay", {
    input: { fingerprint: textField(), task: textField("id").optional() },
    args: ["fingerprint"],
    async run({ fingerprint, task }, session) {
      const forge = session.razor.get(Forge);
      const state = await (task === undefined ? forge.stateAfter() : forge.stateOf(task));
      if (!state) throw new ProblemError({ code: "failure-not-found", fingerprint });
      return reportRuns(session, forge.replay(state, fingerprint));
    },
  }),
];
