import { isRecord } from "../ports/json";
import type { Language } from "../ports/language";
import { hashJson } from "../storage/hash";
import { parseJson } from "../storage/json-store";
import { stepOf } from "./execution-plan";
import { explain } from "./explanation";
import { inOrder, seal, type Sealed, type Trace } from "./trace-view";

const REPORTS = [
  "trace_summary.json",
  "execution_plan.json",
  "governance_decisions.json",
  "summary.json",
  "narrative.json",
  "cost_report.json",
] as const;

const MANIFEST = "manifest.json";

type Report = (typeof REPORTS)[number];

export type Manifest = Readonly<{ created_at: string }> &
  Sealed<
    "export",
    { task_id: string; files: readonly Report[]; file_hashes: Readonly<Record<string, string>> }
  >;

export interface Export {
  readonly folderName: string;
  readonly manifest: Manifest;
  /** Names and texts. The manifest is last, so that a folder which was cut short lacks it. */
  readonly files: readonly (readonly [string, string])[];
}

/** `createdAt` goes into the manifest, and is not hashed. */
export function exportOf(trace: Trace, language: Language, createdAt: string): Export {
  const { task_id, trace: events, salience, summary, narrative, cost } = explain(trace, language);
  const steps = inOrder(trace).flatMap((event) => {
    const step = stepOf(event);
    return step === null ? [] : { step, evidence: event.evidence };
  });
  const { governance_decisions } = events;
  const reports: Record<Report, object> = {
    "trace_summary.json": events,
    "execution_plan.json": seal("plan", { task_id, steps, salience }),
    "governance_decisions.json": seal("decisions", { task_id, governance_decisions }),
    "summary.json": summary,
    "narrative.json": narrative,
    "cost_report.json": cost,
  };
  const file_hashes = Object.fromEntries(REPORTS.map((name) => [name, hashJson(reports[name])]));
  const manifest = {
    ...seal("export", { task_id, files: REPORTS, file_hashes }),
    created_at: createdAt,
  };
  const files = Object.entries({ ...reports, [MANIFEST]: manifest }).map(
    ([name, contents]) => [name, `${JSON.stringify(contents, null, 2)}\n`] as const,
  );
  return { folderName: `task_${task_id}`, manifest, files };
}

export type ExportFault = Readonly<{ file: string; fault: "missing" | "altered" }>;

/**
 * The files of an export that are not as they were written. Their JSON is compared, so line endings
 * and indentation do not count. It finds edits, not a forger who computes new hashes.
 */
export async function checkExport(
  read: (name: string) => Promise<string | null>,
): Promise<ExportFault[]> {
  const manifestText = await read(MANIFEST);
  if (manifestText === null) return [{ file: MANIFEST, fault: "missing" }];
  const manifest = parseJson(manifestText);
  if (!isRecord(manifest)) return [{ file: MANIFEST, fault: "altered" }];
  const { export_hash: hash, file_hashes: hashes } = manifest;
  const hashed = { ...manifest, export_hash: undefined, created_at: undefined };
  if (!isRecord(hashes) || hashJson(hashed) !== hash) return [{ file: MANIFEST, fault: "altered" }];

  const faults: ExportFault[] = [];
  for (const file of REPORTS) {
    const text = await read(file);
    if (text === null) faults.push({ file, fault: "missing" });
    else if (hashJson(parseJson(text)) !== hashes[file]) faults.push({ file, fault: "altered" });
  }
  return faults;
}
