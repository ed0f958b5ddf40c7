import type { EmbeddingModel } from "../app/embeddings";
import type { Findings } from "../duplicates/duplicate-finder";
import { isLocal } from "../models/profile";
import { problemOf } from "../ports/problem";
import type { RefreshReport } from "../similarity/similarity-index";
import { embeddingModelFromFlags } from "./profiles";
import type { Session } from "./session";

/** States what a model's embeddings would cost, and asks before any text leaves this computer. */
export async function agreesToEmbed(
  { razor, terminal, words }: Session,
  model: EmbeddingModel,
): Promise<boolean> {
  if (isLocal(model.profile)) return true;
  const cost = await razor.embeddings.estimate(model);
  const question = `${words.embeddingCost(cost, model.profile.providerId)} ${words.duplicates.goOn}`;
  return cost.notes === 0 || terminal.confirm(question, true);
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
  const { razor, terminal, words, options } = session;
  const model = embeddingModelFromFlags(options, words);
  if (model && (await agreesToEmbed(session, model))) razor.embeddings.useForThisRun(model);
  const unsubscribe = razor.subscribe((change) => {
    const { progress } = razor.duplicates.state;
    if (change === "scan" && progress?.total)
      terminal.showProgress(words.stages[progress.stage], progress.done / progress.total);
  });
  const findings = await razor.duplicates.scan(threshold).finally(unsubscribe);
  const { notes = 0, skipped = [], embeddingProblem } = razor.duplicates.state.report ?? {};
  return {
    findings,
    report: { notes, skipped },
    failures: embeddingProblem ? [words.problem(embeddingProblem)] : [],
  };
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
    terminal.say(words.problem(problemOf(error)));
  }
}
