import type { CliWords } from "../../i18n/cli-words";
import {
  warnsOf,
  type Check,
  type ConsistencyReport,
  type Finding,
} from "../../features/consistency/report";

export const indented = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => line.split("\n")).map((line) => `  ${line}`);

export const describeFinding = (
  path: string,
  finding: Finding,
  words: CliWords["consistency"],
): string[] => [
  words.quoted(path, finding.noteQuote),
  words.quoted(finding.path, finding.otherQuote),
  ...(finding.reason === "" ? [] : [finding.reason]),
];

/** Never empty. `path` is the note that was checked. */
export function evidenceOf(path: string, check: Check, words: CliWords["consistency"]): string[] {
  const lines = [
    ...check.findings.flatMap((finding) => describeFinding(path, finding, words)),
    ...check.warnings.flatMap((warning) => [
      words.warning(warning),
      ...(warning.kind === "old-conflict" ? describeFinding(path, warning, words) : []),
    ]),
    ...(check.agreeing.length > 0 ? [words.agrees(check.agreeing)] : []),
  ];
  return lines.length > 0 ? lines : [words.nothingToCompare];
}

export function describeReport(
  report: ConsistencyReport,
  words: CliWords["consistency"],
): string[] {
  const { path, origin, summary, checks, verdict } = report;
  const actions = words.actionsFor(report).map((action, index) => `${index + 1}. ${action}`);
  return [
    words.title,
    `${words.note}: ${path}`,
    `${words.origin}: ${words.origins[origin]}`,
    ...(summary === "" ? [] : [`${words.summary}: ${summary}`]),
    ...checks.flatMap((check) => [
      `${check.id} ${words.checks[check.id]}: ${words.verdicts[check.result]}`,
      ...indented(evidenceOf(path, check, words)),
    ]),
    `${words.verdict}: ${words.verdicts[verdict]}`,
    `${words.actions}:`,
    ...indented([
      ...(actions.length > 0 ? actions : [words.noActions]),
      ...(warnsOf(report, "not-listed") ? [words.cli.toList(path)] : []),
      ...(warnsOf(report, "no-map") ? [words.cli.toScaffold] : []),
      ...(warnsOf(report, "no-map", "no-principles") ? [words.cli.toSilence] : []),
    ]),
    words.localOnly,
  ];
}
