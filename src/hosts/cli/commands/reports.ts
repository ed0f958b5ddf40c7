import { join } from "node:path";
import { EXPORTS_FOLDER } from "../../../core/engine/reports";
import { comparisonTables, costTable } from "../../../core/words/report-tables";
import { OverlayDataFiles } from "../../../core/storage/overlay-data-files";
import { inColumns } from "../../../core/commands/columns";
import type { CommandTools, Report } from "../../../core/commands/command";
import { NodeDataFiles } from "../node-data-files";
import { choiceOption, UsageError } from "../options";
import type { Session } from "../session";

const LEVELS = ["0", "1", "2"] as const;

type ExplainOptions = Readonly<{ level: (typeof LEVELS)[number] }>;
type ExportOptions = Readonly<{ out?: string; check?: string }>;

export function addReportCommands({ program, words, action }: CommandTools): void {
  const { cli: help } = words.budget;
  program
    .command("explain <task>")
    .description(help.explain)
    .addOption(choiceOption(words, "--level <level>", help.level, LEVELS).default("1"))
    .action(action(explain));
  program
    .command("export [task]")
    .description(help.export)
    .option("--out <dir>", help.out)
    .option("--check <dir>", help.check)
    .action(
      action((session, id: string | undefined, { out, check }: ExportOptions) => {
        if (id !== undefined && check === undefined) return exportTask(session, id, out);
        if (id === undefined && check !== undefined) return checkExport(session, check);
        throw new UsageError(help.exportWhat);
      }),
    );
  program.command("compare <task> <other>").description(help.compare).action(action(compare));
}

async function explain(
  { razor, words }: Session,
  id: string,
  { level }: ExplainOptions,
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

async function exportTask(session: Session, id: string, out: string | undefined): Promise<Report> {
  const { razor, words, location, options } = session;
  const root = session.fileAt(out ?? join(location.pluginDir, EXPORTS_FOLDER));
  const disk = new NodeDataFiles(root);
  const files = options.dryRun ? new OverlayDataFiles(disk) : disk;
  const { path, manifest } = await razor.reports.export(id, { files, folder: "" });
  const directory = join(root, path);
  return {
    json: { directory, ...manifest },
    lines: [words.budget.report.exported(directory)],
  };
}

async function checkExport(session: Session, directory: string): Promise<Report> {
  const { razor, words } = session;
  const { report } = words.budget;
  const faults = await razor.reports.checkExport("", new NodeDataFiles(session.fileAt(directory)));
  return {
    json: { intact: faults.length === 0, faults },
    lines: faults.length === 0 ? [report.intact] : [],
    failures: faults.map(({ file, fault }) => report.faults[fault](file)),
  };
}

async function compare({ razor, words }: Session, a: string, b: string): Promise<Report> {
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
