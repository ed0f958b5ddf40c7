import * as z from "zod";
import { UsageError, type Report } from "../../../core/commands/command";
import { field, noteField, textField, wholeNumber } from "../../../core/commands/fields";
import { findFolder, findNote, type Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks } from "../../../core/commands/task-report";
import { ProblemError, problemOf } from "../../../core/ports/problem";
import { commandsWith } from "../../../workbench/command-table";
import { forgetRules } from "../design-rules";
import { Forge, type NamedWorkflow } from "../forge";
import { MOST_ITERATIONS } from "../settings";
import { openForge, openRunOnFolder } from "../ui/forge-dialogs";
import { ICON } from "../ui/views";
import { forgeWords, workflowName } from "../words";
import { readWorkflow } from "../workflow-file";
import { forgeStateOf, reportForge, reportRuns } from "./reports";

const command = commandsWith(forgeWords);

/** A file, from here or from the vault, or else a saved workflow. */
async function findWorkflow({ razor, shell }: Session, name: string): Promise<NamedWorkflow> {
  const file =
    shell && [name, shell.onDisk(shell.vaultRoot, name)].find((path) => shell.isFile(path));
  if (!shell || !file) return razor.get(Forge).library.find(name);
  const id = name.replace(/^.*[\\/]/, "").replace(/\.\w+$/, "");
  return { id, value: readWorkflow(name, await shell.readText(file)) };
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
      tokens: wholeNumber(1_000_000_000).optional(),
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
    },
    args: ["workflow", "note"],
    async run({ workflow, note, ...options }, session) {
      const named = await findWorkflow(session, workflow);
      const paths = await findNotes(session, note);
      return reportRuns(session, await session.razor.get(Forge).run(named, paths, options));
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
        const { id, path, value } = saved;
        const { decision } = await forge.audit(value);
        workflows.push({ id, name: workflowName(saved, say), path, decision });
      }
      const lines = workflows.map(
        ({ id, name, path, decision }) =>
          `${id}  (${path ?? `${say.terminal.shipped}: ${name}`})${decision === "Pass" ? "" : `  ${say.ui.rejected}`}`,
      );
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
      const lines = rules.map(
        ({ id, cause, rule, evidence }) => `${id}  ${cause} ×${evidence.length}  ${rule}`,
      );
      return {
        json: { rules },
        lines: rules.length > 0 ? lines : [forgeWords(words).terminal.noRules],
      };
    },
  }),

  command("workflows replay", {
    input: { fingerprint: textField(), task: textField("id").optional() },
    args: ["fingerprint"],
    async run({ fingerprint, task }, session) {
      const forge = session.razor.get(Forge);
      const state = await (task === undefined ? forge.stateAfter() : forgeStateOf(session, task));
      if (!state) throw new ProblemError({ code: "failure-not-found", fingerprint });
      return reportRuns(session, forge.replay(state, fingerprint));
    },
  }),
];
