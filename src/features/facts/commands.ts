import { addressIn, field, noteField, textField } from "../../core/commands/fields";
import { localityOfEmbeddings } from "../../core/commands/run-embeddings";
import { embeddingModelFromFlags } from "../../core/commands/run-profiles";
import { findFolder, type Session } from "../../core/commands/session";
import { startJob } from "../../core/commands/start-job";
import { reportTasks } from "../../core/commands/task-report";
import { evidenceChoiceSchema, type EvidenceChoice } from "../../core/evidence/evidence-choice";
import { plainText } from "../../core/notes/sentences";
import { ProblemError } from "../../core/ports/problem";
import type { CommandWords } from "../../core/words/vocabulary";
import { commandsWith } from "../../workbench/command-table";
import { FactChecker } from "./fact-checker";
import { FACT_VERIFICATION } from "./fact-task";
import { countVerdicts, type Finding } from "./finding";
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

function describeFinding({ claim, verdict, sources }: Finding, words: CommandWords): string[] {
  const { verdicts } = factWords(words);
  return [
    `${verdicts[verdict]}: ${claim}`,
    ...sources.map((source) => {
      const said = source.quote === null ? verdicts.unquoted : `“${plainText(source.quote)}”`;
      return `  ${"url" in source ? source.url : source.path}  ${said}`;
    }),
  ];
}

export const verify = command("verify", {
  input: {
    note: noteField(),
    evidence: evidenceField.optional(),
    selection: textField().optional(),
  },
  args: ["note"],
  job: ({ note, ...options }, razor) => razor.get(FactChecker).verify(note, options),

  async run({ note, selection, evidence: typed }, session) {
    const { razor, words } = session;
    const checker = razor.get(FactChecker);
    const { node } = await razor.catalog.find(note);
    const evidence =
      typed?.kind === "vault" ? { ...typed, folder: findFolder(session, typed.folder) } : typed;
    await chooseLocalEmbeddings(session);
    if (evidence?.kind === "provider") await assertTermsAccepted(session);

    const tasks = await startJob(session, await checker.verify(note, { selection, evidence }));
    const { json, lines, failures } = await reportTasks(session, tasks);
    const report = tasks[0] && (await checker.reportOf(tasks[0].taskId));
    if (!report) return { json: { ...json, claims: [] }, lines, failures };

    const text = factWords(words);
    const counts = countVerdicts(report.claims);
    return {
      json: { ...json, ...report, counts },
      lines: [
        ...report.claims.flatMap((finding) => describeFinding(finding, words)),
        text.counts(counts),
        ...lines,
        ...(counts.refuted > 0 ? [text.cli.revise(note)] : []),
        ...(node?.nodeState === "Evergreen" ? [text.cli.certify(note)] : []),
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
