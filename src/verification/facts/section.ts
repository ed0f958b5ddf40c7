import type { Language } from "../../notes/node-types";
import { joinVerification, partVerification } from "../../notes/verification-section";
import { ProblemError } from "../../ports/problem";
import { hashJson } from "../../storage/hash";
import { claimsOf, type Claim } from "./claims";
import { entryLines, literal, readEntries } from "./entries";
import { countVerdicts, type Finding, type Verdict } from "./finding";

/** What a note's own Verification section says of the note as it is now. */
export interface FactStanding {
  /** The latest finding on each claim that the note still makes. */
  readonly findings: readonly Finding[];
  readonly counts: Readonly<Record<Verdict, number>>;
  readonly checkedAt: string;
  readonly changedSince: boolean;
}

export interface Run {
  readonly findings: readonly Finding[];
  readonly at: string;
  /** The `fingerprintOf` the claims that the note made when the run read it. */
  readonly fingerprint: string;
  readonly isWholeNote: boolean;
  readonly language: Language;
}

/** It is kept in the note, so that it follows the note to other devices and through an undo. */
const FINGERPRINT = /^<!-- checked text: ([\da-f]+) -->\s*$/;

/** Properties, layout and link targets do not move it. */
export const fingerprintOf = (claims: readonly Claim[]): string =>
  hashJson(claims.map(({ text }) => text)).slice(0, 12);

const linesOf = (checks: readonly string[]): string[] =>
  checks
    .map((check) => check.trimEnd())
    .join("\n")
    .split(/\r?\n/);

/** Null for a note that was never checked. `resolve` finds the note that a source's link reaches. */
export function factStandingOf(
  note: string,
  resolve: (target: string) => string | null = () => null,
): FactStanding | null {
  const lines = linesOf(partVerification(note).checks);
  const entries = readEntries(lines);
  if (entries.length === 0) return null;
  const latest = new Map(entries.map((entry) => [entry.claim, entry]));
  const claims = claimsOf(note);
  const findings = claims.flatMap(({ text }) => {
    const entry = latest.get(literal(text));
    if (!entry) return [];
    const sources = entry.sources.map((source) =>
      "path" in source ? { ...source, path: resolve(source.path) ?? source.path } : source,
    );
    return { claim: text, verdict: entry.verdict, sources };
  });
  const fingerprint = fingerprintOf(claims);
  return {
    findings,
    counts: countVerdicts(findings),
    checkedAt: entries.reduce((last, { at }) => (at > last ? at : last), ""),
    changedSince: !lines.some((line) => FINGERPRINT.exec(line)?.[1] === fingerprint),
  };
}

/** Throws if a section put at the note's end would be read as part of a code block or a comment. */
export function assertRecordable(path: string, note: string): void {
  const { own, checks } = partVerification(note);
  const written = partVerification(joinVerification(own, [...checks, ""])).checks;
  if (written.length !== 1) throw new ProblemError({ code: "note-left-open", path });
}

/**
 * The note with a run recorded in its one, last, Verification section. A claim whose verdict stands
 * has its entry renewed where it is. Any other is appended, and what the user wrote there stays.
 */
export function withRun(note: string, run: Run): string {
  const { own, checks } = partVerification(note);
  const lines = linesOf(checks);
  const entries = readEntries(lines);
  const latest = new Map(entries.map((entry) => [entry.claim, entry]));
  const slots = lines.map((line) => [line]);
  const added: string[] = [];
  for (const finding of run.findings) {
    const written = entryLines(finding, run.at, run.language);
    const earlier = latest.get(literal(finding.claim));
    if (earlier?.verdict === finding.verdict) {
      slots.fill([], earlier.from, earlier.to)[earlier.from] = written;
    } else {
      added.push(...written);
    }
  }

  const mark = `<!-- checked text: ${run.fingerprint} -->`;
  const markAt = lines.findIndex((line) => FINGERPRINT.test(line));
  // Checking a part says nothing of what changed elsewhere.
  if (markAt !== -1 && run.isWholeNote) slots[markAt] = [mark];
  const kept = slots.flat().join("\n");
  const gap = entries.at(-1)?.to === lines.length ? "\n" : "\n\n";
  const all = [kept, added.join("\n")].join(gap);
  return joinVerification(own, markAt === -1 ? [mark, all] : [all]);
}
