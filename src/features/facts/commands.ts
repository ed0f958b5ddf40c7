import { addressIn, field, flag, noteField, textField } from "../../core/commands/fields";
import { localityOfEmbeddings } from "../../core/commands/run-embeddings";
import { embeddingModelFromFlags } from "../../core/commands/run-profiles";
import { findFolder, type Session } from "../../core/commands/session";
import { startJob } from "../../core/commands/start-job";
import { reportTasks, runJob } from "../../core/commands/task-report";
import type { Razor } from "../../core/engine/razor";
import { evidenceChoiceSchema, type EvidenceChoice } from "../../core/evidence/evidence-choice";
import { plainText } from "../../core/notes/sentences";
import { wordsIn } from "../../core/notes/wording";
import { ProblemError } from "../../core/ports/problem";
import type { Job } from "../../core/queue/job";
import type { CommandWords } from "../../core/words/vocabulary";
import { commandsWith } from "../../workbench/command-table";
import { correctionOf } from "./correction";
import { FactChecker } from "./fact-checker";
import { countVerdicts, FACT_VERIFICATION, labelOf, type Finding } from "./finding";
import { factsOf } from "./section";
import { openCorrection } from "./ui/finding-row";
import { openVerify } from "./ui/verify-dialog";
import { factWords } from "./words";

const command = commandsWith(factWords);

/** Null for text that names no source. */
function evidenceIn(typed: string, words: CommandWords): EvidenceChoice | null {
  const [name = "", ...rest] = typed.split(":");
  const kind = name.trim().toLowerCase();
  const value = rest.join(":").trim();
  if (kind === "provider" && value === "") return { kind, insist: true };
  if (kind === "wikipedia" || (kind === "searxng" && value !== ""))
    return { kind, address: value && addressIn(value, words, "--evidence", null) };
  return kind === "vault" && value !== "" ? { kind, folder: value.replaceAll("\\", "/") } : null;
}

const evidenceField = field(evidenceChoiceSchema.clone(), {
  placeholder: "source",
  fromText: evidenceIn,
  expected: (words) => factWords(words).cli.badEvidence,
});

/** A fact check ranks its evidence by meaning only with a model on this computer. */
async function chooseLocalEmbeddings(session: Session): Promise<void> {
  const { razor, options, terminal, words } = session;
  const model = embeddingModelFromFlags(options, words);
  if (!model) return;
  const locality = await localityOfEmbeddings(session, model);
  if (locality === "local") razor.embeddings.useForThisRun(model);
  if (locality === "unknown") terminal.say(words.hints.embeddingLocal);
}

/** Naming the provider is the user's opt-in to Gemini's grounding, once they have seen its terms. */
async function assertTermsAccepted({ razor, terminal, words }: Session): Promise<void> {
  const { apiType, providerId: provider } = razor.providers.profileFor(FACT_VERIFICATION);
  if (apiType !== "gemini" || razor.settings.current.evidence.geminiGrounding) return;
  const { groundingTerms, cli } = factWords(words);
  terminal.say(groundingTerms);
  if (!(await terminal.confirm(cli.acceptTerms, true))) {
    throw new ProblemError({ code: "grounding-not-accepted", provider });
  }
}

function describeFinding(finding: Finding, words: CommandWords): string[] {
  const { verdicts, onPage } = factWords(words);
  const { verdict, reason, sources } = finding;
  return [
    `${verdicts[verdict]}: ${labelOf(finding)}`,
    ...(reason === "" ? [] : [`  ${reason}`]),
    ...sources.map((source) => {
      const said = source.quote === null ? verdicts.unquoted : `“${plainText(source.quote)}”`;
      return `  ${"url" in source ? source.url : onPage(source.path, source.page)}  ${said}`;
    }),
  ];
}

export const verify = command("verify", {
  input: {
    note: noteField(),
    evidence: evidenceField.optional(),
    selection: textField().optional(),
    fresh: flag,
  },
  args: ["note"],
  job: ({ note, ...options }, razor) => razor.get(FactChecker).verify(note, options),

  async run({ note, selection, fresh, evidence: typed }, session) {
    const { razor, words } = session;
    const checker = razor.get(FactChecker);
    const { node } = await razor.catalog.find(note);
    const evidence =
      typed?.kind === "vault" ? { ...typed, folder: findFolder(session, typed.folder) } : typed;
    await chooseLocalEmbeddings(session);
    if (evidence?.kind === "provider") await assertTermsAccepted(session);

    const tasks = await startJob(
      session,
      await checker.verify(note, { selection, evidence, fresh }),
    );
    const { json, lines, failures } = await reportTasks(session, tasks);
    const report = tasks[0] && (await checker.reportOf(tasks[0].taskId));
    if (!report) return { json: { ...json, claims: [] }, lines, failures };

    const text = factWords(words);
    const { claims, skipped, unchanged } = report;
    const counts = countVerdicts(claims);
    const { node: now } = await razor.catalog.find(tasks[0]?.paths[0] ?? note);
    return {
      json: { ...json, ...report, counts },
      lines: [
        ...claims.flatMap((finding) => describeFinding(finding, words)),
        ...skipped.map((one) => text.cli.skipped(text.verdicts[one.kind], labelOf(one))),
        text.counts(counts),
        ...(skipped.length > 0 ? [text.skipped(skipped)] : []),
        ...(unchanged > 0 ? [text.cli.unchanged(unchanged)] : []),
        ...lines,
        ...(counts.refuted > 0 ? [text.cli.revise(note)] : []),
        ...(node?.nodeState === "Evergreen" && now?.nodeState === "Draft"
          ? [text.cli.certify(note)]
          : []),
      ],
      failures,
    };
  },

  actions: {
    "check-facts": {
      on: "note",
      icon: "file-search",
      rank: "button",
      when: ({ mayWrite, hasProse }) => mayWrite && hasProse,
      run: openVerify,
    },
    "check-selected-facts": {
      on: "editor",
      icon: "file-search",
      at: (workbench, { note, selection }) =>
        selection && note?.actions.some(({ id }) => id === "check-facts")
          ? () => openVerify(workbench, { status: note.status, selection })
          : null,
    },
  },
});

/** `claim` is any run of a refuted claim's words. */
async function correctionJob(
  razor: Razor,
  { note, claim = "" }: Readonly<{ note: string; claim?: string }>,
): Promise<Job & Readonly<{ findings: readonly Finding[] }>> {
  const wanted = wordsIn(plainText(claim)).join(" ");
  const { request, findings } = await correctionOf(razor, note, (finding) =>
    wordsIn(labelOf(finding)).join(" ").includes(wanted),
  );
  const [revise] = razor.hooks("revise");
  if (!revise) throw new Error("No feature revises notes");
  return { ...(await revise(request)), findings };
}

export const correct = command("correct", {
  input: { note: noteField(), claim: textField().optional() },
  args: ["note"],
  job: (input, razor) => correctionJob(razor, input),
  async run(input, session) {
    const { razor, terminal, words } = session;
    const { findings, ...job } = await correctionJob(razor, input);
    terminal.say(findings.flatMap((finding) => describeFinding(finding, words)).join("\n"));
    const report = await runJob(session, job);
    return { ...report, json: { ...report.json, claims: findings } };
  },
  actions: {
    "correct-facts": {
      on: "note",
      icon: "wand-2",
      rank: "menu",
      when: (status) => status.mayWrite && (factsOf(status)?.counts.refuted ?? 0) > 0,
      run: (workbench, { status }) => openCorrection(workbench, status.path),
    },
  },
});
