import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findQuotation } from "../../src/core/evidence/quotation";
import { toFileName } from "../../src/core/notes/names";
import { ProblemError, problemOf } from "../../src/core/ports/problem";
import { hashJson } from "../../src/core/storage/hash";
import { BATCH_CLAIMS } from "../../src/features/facts/batches";
import { claimsOf } from "../../src/features/facts/claims";
import { FactChecker } from "../../src/features/facts/fact-checker";
import { FACT_VERIFICATION, type Finding, type Verdict } from "../../src/features/facts/finding";
import type { GlobalOptions } from "../../src/hosts/cli/options.mts";
import { CliSession } from "../../src/hosts/cli/session.mts";
import { locateVault } from "../../src/hosts/cli/vault-location.mts";
import { cliWords } from "../../src/hosts/cli/program.mts";
import { readClaims, sampleOf, share, type LabelledClaim } from "./labelled-claims";

const SETS = {
  vitaminc: "VitaminC (chance 33%; published 88.6% trained on it, 58.6% trained on FEVER)",
  fm2: "Fool Me Twice (chance 50%; published 78.9%, finding its own evidence)",
};

/** A model that cannot answer a claim gets it wrong. Any other failure ends the evaluation. */
const MODEL_FAULTS = ["invalid-reply", "reply-cut-short", "reasoning-only", "model-refused"];

/** `findings` is null where the model gave no usable reply. */
type Outcome = Readonly<{ claim: LabelledClaim; findings: readonly Finding[] | null }>;

const words = cliWords("en");
const notePath = (number: number): string => `${number}/Note.md`;
const titleOf = ({ evidence }: LabelledClaim): string => evidence[0]?.title ?? "";
const sectionOf = (claim: LabelledClaim): string => `## ${titleOf(claim)}\n\n${claim.claim}`;

/**
 * Deals the claims into notes of one full batch each, in an order that says nothing of their labels. Two on
 * one page go into different notes, since their evidence may be two versions of it.
 */
function notesOf(claims: readonly LabelledClaim[]): LabelledClaim[][] {
  const sizeOf = (note: readonly LabelledClaim[]): number =>
    claimsOf(note.map(sectionOf).join("\n\n")).length;
  const notes: LabelledClaim[][] = [];
  const keyOf = ({ id }: LabelledClaim): string => hashJson(["order", id]);
  for (const claim of [...claims].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
    const note = notes.find(
      (one) =>
        sizeOf([...one, claim]) <= BATCH_CLAIMS && !one.map(titleOf).includes(titleOf(claim)),
    );
    if (note) note.push(claim);
    else notes.push([claim]);
  }
  return notes;
}

/** Each note lies beside one folder with the evidence of all its claims. The settings are those of `--vault`. */
function scratchVault(options: GlobalOptions, notes: readonly LabelledClaim[][]): string {
  const vault = mkdtempSync(join(tmpdir(), "razor-claims-"));
  const [from, to] = [options, { vault }].map((given) => locateVault(given, words).pluginDir);
  for (const name of ["data.json", "data/devices", "data/models"]) {
    const source = join(from ?? "", name);
    if (existsSync(source)) cpSync(source, join(to ?? "", name), { recursive: true });
  }
  const append = (path: string, text: string): void => {
    mkdirSync(dirname(join(vault, path)), { recursive: true });
    writeFileSync(join(vault, path), `${text}\n\n`, { flag: "a" });
  };
  for (const [number, claims] of notes.entries()) {
    for (const claim of claims) {
      append(notePath(number), sectionOf(claim));
      for (const { title, text } of claim.evidence)
        append(`${number}/Sources/${toFileName(title)}.md`, text);
    }
  }
  return vault;
}

async function check(
  { razor }: CliSession,
  claims: readonly LabelledClaim[],
  number: number,
): Promise<Outcome[]> {
  const evidence = { kind: "vault", folder: `${number}/Sources` } as const;
  const job = await razor.get(FactChecker).verify(notePath(number), { evidence });
  const [task] = await razor.log.settle(await razor.jobs.start(job));
  if (task?.reason && !MODEL_FAULTS.includes(task.reason.code)) throw new ProblemError(task.reason);
  const report = await razor.get(FactChecker).reportOf(task?.taskId ?? "");
  return claims.map((claim) => {
    const sentences = claimsOf(sectionOf(claim)).map(({ text }) => text);
    const findings = report?.claims.filter((one) => sentences.includes(one.claim)) ?? null;
    return { claim, findings };
  });
}

/** A claim of several sentences is refuted with any of them, and supported with all. One that was skipped is wrong. */
function verdictOf({ findings }: Outcome): Verdict | null {
  if (!findings?.length) return null;
  if (findings.some(({ verdict }) => verdict === "refuted")) return "refuted";
  return findings.every(({ verdict }) => verdict === "supported") ? "supported" : "unverifiable";
}

function report(outcomes: readonly Outcome[]): void {
  const isRight = (outcome: Outcome): boolean => verdictOf(outcome) === outcome.claim.label;
  const saying = (...verdicts: (Verdict | null)[]): Outcome[] =>
    outcomes.filter((outcome) => verdicts.includes(verdictOf(outcome)));
  const decided = saying("supported", "refuted");
  const citations = outcomes.flatMap(({ claim: { evidence, gold, label }, findings }) =>
    (findings ?? [])
      .flatMap(({ sources }) => sources)
      .map(({ quote }) => {
        const from = evidence.flatMap(({ text }, at) =>
          findQuotation(quote ?? "", text) ? at : [],
        );
        const settles = gold ? from.some((at) => gold.includes(at)) : label !== "unverifiable";
        return { isReal: from.length > 0, settles };
      }),
  );
  const lines = {
    accuracy: share(outcomes.filter(isRight).length, outcomes.length),
    abstention: share(saying("unverifiable").length, outcomes.length),
    "accuracy when it decides": share(decided.filter(isRight).length, decided.length),
    "citation precision": share(citations.filter((one) => one.settles).length, citations.length),
    "citations found in the evidence": `${citations.filter((one) => one.isReal).length}/${citations.length}`,
    "said supported, refuted": `${saying("supported").length}, ${saying("refuted").length}`,
    "skipped, or no usable reply": saying(null).length,
  };
  for (const [name, value] of Object.entries(lines)) console.log(`  ${name}: ${value}`);
}

/** Runs the product's whole check, from note to written section, on a sample of each set. `from` claims of its order are left out. */
export async function scoreVerdicts(options: GlobalOptions, size: number, from = 0): Promise<void> {
  for (const [set, title] of Object.entries(SETS)) {
    const claims = sampleOf(readClaims(set), from + size).slice(from);
    const notes = notesOf(claims);
    const vault = scratchVault(options, notes);
    const session = new CliSession({ ...options, vault, configDir: undefined }, words);
    try {
      await session.open();
      const { modelName } = session.razor.providers.profileFor(FACT_VERIFICATION);
      console.log(`\n${title}: ${claims.length} claims, judged by ${modelName}`);
      const outcomes = (
        await Promise.all(notes.map((note, at) => check(session, note, at)))
      ).flat();
      for (const outcome of outcomes) {
        const [{ id, label }, said] = [outcome.claim, verdictOf(outcome) ?? "nothing"];
        if (said !== label)
          console.error(`${id} is ${label}, said ${said}: ${outcome.findings?.[0]?.reason ?? ""}`);
      }
      report(outcomes);
    } catch (error) {
      console.error(words.problem(problemOf(error)));
      process.exitCode = 1;
      return;
    } finally {
      await session.close();
      rmSync(vault, { recursive: true });
    }
  }
}
