import * as z from "zod";
import { UsageError, type Report } from "../../core/commands/command";
import { oneOf, textField } from "../../core/commands/fields";
import { inColumns } from "../../core/commands/layout";
import { shellOf, type Session } from "../../core/commands/session";
import { EXPORTS_FOLDER } from "../../core/engine/reports";
import { OverlayDataFiles } from "../../core/storage/overlay-data-files";
import { comparisonTables, costTable } from "../../core/words/report-tables";
import { commandsWith } from "../../workbench/command-table";
import { historyWords } from "./words";

const LEVELS = ["0", "1", "2"] as const;

const command = commandsWith(historyWords);

/** A report is made from traces alone. */
const FROM_TRACES = { bearsDamage: true, worksInInnerVault: true } as const;

export const reportCommands = [
  command("explain", {
    ...FROM_TRACES,
    input: { task: z.string(), level: oneOf(LEVELS).default("1") },
    args: ["task"],
    run: ({ task, level }, session) => explainTask(session, task, level),
  }),
  command("export", {
    ...FROM_TRACES,
    input: {
      task: z.string().optional(),
      out: textField("dir").optional(),
      check: textField("dir").optional(),
    },
    args: ["task"],
    hasNoPreview: true,
    run({ task, out, check }, session) {
      if (task !== undefined && check === undefined) return exportTask(session, task, out);
      if (task === undefined && check !== undefined) return checkFolder(session, check);
      throw new UsageError(historyWords(session.words).exportWhat);
    },
  }),
  command("compare", {
    ...FROM_TRACES,
    input: { task: z.string(), other: z.string() },
    args: ["task", "other"],
    run: ({ task, other }, session) => compareTasks(session, task, other),
  }),
];

async function explainTask(
  { razor, words }: Session,
  id: string,
  level: (typeof LEVELS)[number],
): Promise<Report> {
  const { report } = words.budget;
  const explanation = await razor.reports.explain(id);
  const { narrative, summary, cost } = explanation;
  const charged = { tokens: cost.charged_tokens, usd: cost.charged_usd };
  return {
    json: explanation,
    lines: [
      narrative.text,
      "",
      ...summary[`level_${level}`].map(
        ({ text, evidence }) => `  ${text}  (${evidence.trace_offset})`,
      ),
      ...(cost.evidence_events.length > 0 ? ["", ...inColumns(costTable(cost, report))] : []),
      ...(cost.unknown_calls > 0 ? [report.charged(cost.unknown_calls, charged)] : []),
    ],
  };
}

async function exportTask(session: Session, id: string, out?: string): Promise<Report> {
  const { razor, words, options } = session;
  const shell = shellOf(session);
  const root = out ?? shell.onDisk(shell.pluginDir, EXPORTS_FOLDER);
  const disk = shell.openFolder(root);
  const files = options.dryRun ? new OverlayDataFiles(disk) : disk;
  const { path, manifest } = await razor.reports.export(id, { files, folder: "" });
  const directory = shell.onDisk(root, path);
  return { json: { directory, ...manifest }, lines: [words.budget.report.exported(directory)] };
}

async function checkFolder(session: Session, directory: string): Promise<Report> {
  const { razor, words } = session;
  const { report } = words.budget;
  const faults = await razor.reports.checkExport("", shellOf(session).openFolder(directory));
  return {
    json: { intact: faults.length === 0, faults },
    lines: faults.length === 0 ? [report.intact] : [],
    failures: faults.map(({ file, fault }) => report.faults[fault](file)),
  };
}

async function compareTasks({ razor, words }: Session, a: string, b: string): Promise<Report> {
  const { report } = words.budget;
  const comparison = await razor.reports.compare(a, b);
  const { first_divergence: parting } = comparison;
  const differences = [
    ...(parting ? [report.diverges(parting.position + 1, parting.a, parting.b)] : []),
    ...comparisonTables(comparison, report).flatMap((table) => ["", ...inColumns(table)]),
  ];
  return {
    json: comparison,
    lines: [`A  ${a}`, `B  ${b}`, ...(differences.length > 0 ? differences : [report.same])],
  };
}
