import { InvalidArgumentError } from "commander";
import { plainText } from "../../../core/notes/sentences";
import type { CliWords } from "../../../i18n/cli-words";
import { ProblemError } from "../../../core/ports/problem";
import type { EvidenceChoice } from "../../../core/evidence/evidence-choice";
import type { FactCheckOptions } from "../../../features/facts/fact-checker";
import { countVerdicts, type Finding } from "../../../features/facts/finding";
import { FACT_VERIFICATION } from "../../../features/facts/parts";
import type { CommandTools, Report } from "../../../core/commands/command";
import { findNote, folderArgument } from "../../../core/commands/note-arguments";
import { address } from "../options";
import { startJob } from "../../../core/commands/preview";
import { embeddingModelFromFlags } from "../profiles";
import { localityOfEmbeddings } from "../scanning";
import type { Session } from "../session";
import { reportTasks } from "../../../core/commands/task-report";

export function addVerifyCommand({ program, words, action }: CommandTools): void {
  program
    .command("verify <note>")
    .description(words.verify.help)
    .option("--evidence <source>", words.verify.evidenceHelp, (text) => evidenceIn(text, words))
    .option("--selection <text>", words.verify.selectionHelp)
    .action(action(verify));
}

function evidenceIn(typed: string, words: CliWords): EvidenceChoice {
  const [name = "", ...rest] = typed.split(":");
  const kind = name.trim().toLowerCase();
  const value = rest.join(":").trim();
  if (kind === "provider" && value === "") return { kind, insist: true };
  if (kind === "wikipedia" || (kind === "searxng" && value !== ""))
    return { kind, address: value && address(words, "--evidence", null)(value) };
  if (kind === "vault" && value !== "") return { kind, folder: value.replaceAll("\\", "/") };
  throw new InvalidArgumentError(words.verify.badEvidence);
}

/** Naming the provider is the user's opt-in to Gemini's grounding, once they have seen its terms. */
async function assertTermsAccepted({ razor, terminal, words }: Session): Promise<void> {
  const { apiType, providerId: provider } = razor.providers.profileFor(FACT_VERIFICATION);
  if (apiType !== "gemini" || razor.settings.current.evidence.geminiGrounding) return;
  terminal.say(words.groundingTerms);
  if (!(await terminal.confirm(words.verify.acceptTerms, true))) {
    throw new ProblemError({ code: "grounding-not-accepted", provider });
  }
}

const findingLines = ({ claim, verdict, sources }: Finding, words: CliWords): string[] => [
  `${words.factVerdicts[verdict]}: ${claim}`,
  ...sources.map((source) => {
    const { quote } = source;
    const said = quote === null ? words.factVerdicts.unquoted : `“${plainText(quote)}”`;
    return `  ${"url" in source ? source.url : source.path}  ${said}`;
  }),
];

async function verify(session: Session, note: string, given: FactCheckOptions): Promise<Report> {
  const { razor, words } = session;
  const { path, node } = await findNote(session, note);
  const { evidence } = given;
  const options: FactCheckOptions =
    evidence?.kind === "vault"
      ? { ...given, evidence: { ...evidence, folder: folderArgument(session, evidence.folder) } }
      : given;
  const embeddingModel = embeddingModelFromFlags(session.options, words);
  const locality = embeddingModel && (await localityOfEmbeddings(session, embeddingModel));
  if (embeddingModel && locality === "local") razor.embeddings.useForThisRun(embeddingModel);
  if (locality === "unknown") session.terminal.say(words.hints.embeddingLocal);
  if (options.evidence?.kind === "provider") await assertTermsAccepted(session);

  const tasks = await startJob(session, await razor.facts.verify(path, options));
  const { json, lines, failures } = await reportTasks(session, tasks);
  const report = tasks[0] ? await razor.facts.reportOf(tasks[0].taskId) : null;
  if (!report) return { json: { ...json, claims: [] }, lines, failures };

  const { claims } = report;
  const counts = countVerdicts(claims);
  return {
    json: { ...json, ...report, counts },
    lines: [
      ...claims.flatMap((finding) => findingLines(finding, words)),
      words.factCounts(counts),
      ...lines,
      ...(counts.refuted > 0 ? [words.verify.revise(path)] : []),
      ...(node?.nodeState === "Evergreen" ? [words.verify.certify(path)] : []),
    ],
    failures,
  };
}
