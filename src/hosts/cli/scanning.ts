import type { EmbeddingModel } from "../../core/providers/embeddings";
import type { Findings } from "../../features/duplicates/duplicate-finder";
import { embeddingProfile } from "../../core/models/presets";
import { localityOf, type Locality } from "../../core/models/profile";
import { problemOf } from "../../core/ports/problem";
import type { RefreshReport } from "../../core/similarity/similarity-index";
import { asksIfLocal, hasDollarCap } from "../../core/commands/locality";
import { UsageError } from "./options";
import { embeddingModelFromFlags } from "./profiles";
import type { Session } from "./session";

/** Where an embedding model runs, as far as its server tells. */
export const localityOfEmbeddings = async (
  { razor }: Session,
  { profile, modelName }: EmbeddingModel,
): Promise<Locality> =>
  localityOf(await razor.providers.detect(embeddingProfile(profile, modelName)));

/** States what a model's embeddings would cost, and asks before any text goes to a remote one. */
export async function agreesToEmbed(session: Session, model: EmbeddingModel): Promise<boolean> {
  const { razor, terminal, words } = session;
  if ((await localityOfEmbeddings(session, model)) !== "remote") return true;
  const cost = await razor.embeddings.estimate(model);
  const question = `${words.embeddingCost(cost, model.profile.providerId)} ${words.duplicates.goOn}`;
  return cost.notes === 0 || terminal.confirm(question, true);
}

async function chooseEmbeddings(session: Session): Promise<void> {
  const { razor, words, options } = session;
  const isRehearsal = options.dryRun ?? options.preview;
  if (isRehearsal) razor.embeddings.withhold();
  const model = embeddingModelFromFlags(options, words);
  if (!model || !(isRehearsal ?? (await agreesToEmbed(session, model)))) return;
  razor.embeddings.useForThisRun(model);
  const matters = razor.settings.current.localOnlyFolders.length > 0 || hasDollarCap(session);
  if (isRehearsal || !matters || (await localityOfEmbeddings(session, model)) !== "unknown") return;
  if (await asksIfLocal(session, model.profile))
    razor.providers.stateLocalForThisRun(model.profile);
  else session.terminal.say(words.hints.embeddingLocal);
}

/** Brings the duplicate index up to date, with a progress bar. */
export async function scan(
  session: Session,
  threshold?: number,
): Promise<{
  findings: Findings;
  report: Pick<RefreshReport, "notes" | "skipped">;
  failures: string[];
}> {
  const { razor, terminal, words } = session;
  await chooseEmbeddings(session);
  const unsubscribe = razor.subscribe((change) => {
    const { progress } = razor.duplicates.state;
    if (change === "scan" && progress?.total)
      terminal.showProgress(words.stages[progress.stage], progress.done / progress.total);
  });
  const findings = await razor.duplicates.scan(threshold).finally(unsubscribe);
  const { notes = 0, skipped = [], embeddingProblem } = razor.duplicates.state.report ?? {};
  const failures: string[] = [];
  if (embeddingProblem?.code === "embeddings-withheld")
    terminal.say(words.problem(embeddingProblem));
  else if (embeddingProblem) failures.push(words.problem(embeddingProblem));
  return { findings, report: { notes, skipped }, failures };
}

/** After a command that wrote: refreshes the locks, and says which of `paths` they now hold. Its faults fail nothing. */
export async function rescan(session: Session, paths: ReadonlySet<string>): Promise<void> {
  const { terminal, words } = session;
  try {
    const { findings, failures } = await scan(session);
    for (const failure of failures) terminal.say(failure);
    for (const { members } of findings.clusters) {
      if (members.some((member) => paths.has(member)))
        terminal.say(words.duplicates.nowLocked(members));
    }
  } catch (error) {
    terminal.say(error instanceof UsageError ? error.message : words.problem(problemOf(error)));
  }
}

/** Before a consistency check, which reads a note's neighbours. */
export async function findNeighbours(session: Session): Promise<void> {
  if (!session.razor.duplicates.state.report) await rescan(session, new Set());
}
