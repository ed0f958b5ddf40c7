import type { NoteStatus } from "../../core/engine/note-status";
import { inLineEndsOf, withLf } from "../../core/notes/line-ends";
import {
  CHECK_MARK,
  checkMark,
  headingBeside,
  joinVerification,
  partVerification,
  verificationSections,
  withoutVerification,
} from "../../core/notes/verification-section";
import type { Language } from "../../core/ports/language";
import { ProblemError } from "../../core/ports/problem";
import { hashJson } from "../../core/storage/hash";
import { claimsOf, type Claim } from "./claims";
import { entryLines, literal, readEntries } from "./entries";
import { countVerdicts, type Finding, type Verdict } from "./finding";

/** What a note's fact checks say of the note as it is now. */
export interface NoteFacts {
  /** The latest finding on each claim that the note still makes. */
  readonly findings: readonly Finding[];
  readonly counts: Readonly<Record<Verdict, number>>;
  readonly checkedAt: string;
  readonly changedSince: boolean;
}

interface FactRun {
  readonly findings: readonly Finding[];
  readonly at: string;
  /** The `fingerprintOf` the claims that the note made when the run read it. */
  readonly fingerprint: string;
  readonly isWholeNote: boolean;
  readonly language: Language;
}

/** Properties, layout and link targets do not move it. */
export const fingerprintOf = (claims: readonly Claim[]): string =>
  hashJson(claims.map(({ text }) => text)).slice(0, 12);

const linesOf = (checks: readonly string[]): string[] =>
  checks.flatMap((check) => withLf(check).trimEnd().split("\n"));

/** Null for a note that was never checked. `resolve` finds the note that a source's link reaches. */
export function factsIn(
  note: string,
  resolve: (target: string) => string | null = () => null,
): NoteFacts | null {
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
    changedSince: !lines.some((line) => CHECK_MARK.exec(line)?.[1] === fingerprint),
  };
}

export const factsOf = ({ text, index, path }: NoteStatus): NoteFacts | null =>
  factsIn(text, (target) => index.links.resolve(target, path));

/** Throws if a section put at the note's end would be read as part of a code block or a comment. */
export function assertRecordable(path: string, note: string): void {
  if (verificationSections(joinVerification(note, [checkMark("0")])).length === 0) {
    throw new ProblemError({ code: "note-left-open", path });
  }
}

/** The note with a run recorded in its fact checks, where they stand, or else in a new last section. */
export function withRun(note: string, run: FactRun): string {
  const section = verificationSections(note).at(-1);
  if (!section) return joinVerification(note, [recorded([], run)], run.language);

  const { heading, start, contentStart, end } = section;
  const content = note.slice(contentStart, end).trimEnd();
  // The user may have added a section of the same name since the last run.
  const distinct = headingBeside(withoutVerification(note), run.language, heading);
  return (
    note.slice(0, start) +
    note.slice(start, contentStart).replace(heading, distinct) +
    inLineEndsOf(note)(recorded(linesOf([content]), run)) +
    note.slice(contentStart + content.length)
  );
}

/** A claim whose verdict stands has its entry renewed where it is. Any other is appended, and the user's lines stay. */
function recorded(lines: readonly string[], run: FactRun): string {
  const latest = new Map(readEntries(lines).map((entry) => [entry.claim, entry]));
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

  const mark = checkMark(run.fingerprint);
  const markAt = lines.findIndex((line) => CHECK_MARK.test(line));
  // Checking a part says nothing of what changed elsewhere.
  if (markAt !== -1 && run.isWholeNote) slots[markAt] = [mark];
  const kept = [...(markAt === -1 ? ["", mark] : []), ...slots.flat()];
  const gap = added.length > 0 && CHECK_MARK.test(kept.at(-1) ?? "") ? [""] : [];
  return [...kept, ...gap, ...added].join("\n");
}
