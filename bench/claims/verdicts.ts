import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findQuotation } from "../../src/core/evidence/quotation";
import { toFileName } from "../../src/core/notes/names";
import { ProblemError, problemOf } from "../../src/core/ports/problem";
import { FactChecker } from "../../src/features/facts/fact-checker";
import type { Finding, Verdict } from "../../src/features/facts/finding";
import { FACT_VERIFICATION } from "../../src/features/facts/fact-task";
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
const notePath = ({ id }: LabelledClaim): string => `${id}/Note.md`;

/** Each claim becomes a note beside a folder of its evidence. The settings are those of `--vault`. */
function scratchVault(options: GlobalOptions, claims: readonly LabelledClaim[]): string {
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
  for (const claim of claims) {
    append(notePath(claim), claim.claim);
    for (const { title, text } of claim.evidence) {
      append(`${claim.id}/Sources/${toFileName(title)}.md`, text);
    }
  }
  return vault;
}

async function check({ razor }: CliSession, claim: LabelledClaim): Promise<Outcome> {
  const evidence = { kind: "vault", folder: `${claim.id}/Sources` } as const;
  const job = await razor.get(FactChecker).verify(notePath(claim), { evidence });
  const [task] = await razor.log.settle(await razor.jobs.start(job));
  if (task?.reason && !MODEL_FAULTS.includes(task.reason.code)) throw new ProblemError(task.reason);
  return {
    claim,
    findings: (await razor.get(FactChecker).reportOf(task?.taskId ?? ""))?.claims ?? null,
  };
}

/** A claim of several sentences is refuted with any of them, and supported with all. */
function verdictOf({ findings }: Outcome): Verdict | null {
  if (!findings) return null;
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
    "unusable replies": saying(null).length,
  };
  for (const [name, value] of Object.entries(lines)) console.log(`  ${name}: ${value}`);
}

/** Runs the product's whole check, from note to written section, on a sample of each set. */
export async function scoreVerdicts(options: GlobalOptions, size: number): Promise<void> {
  for (const [set, title] of Object.entries(SETS)) {
    const claims = sampleOf(readClaims(set), size);
    const vault = scratchVault(options, claims);
    const session = new CliSession({ ...options, vault, configDir: undefined }, words);
    const outcomes: Outcome[] = [];
    try {
      await session.open();
      const { modelName } = session.razor.providers.profileFor(FACT_VERIFICATION);
      console.log(`\n${title}: ${claims.length} claims, judged by ${modelName}`);
      for (const claim of claims) {
        const outcome = await check(session, claim);
        const progress = `${outcomes.push(outcome)}/${claims.length}`;
        console.error(`${progress} ${claim.label}, said ${verdictOf(outcome) ?? "nothing"}`);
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
