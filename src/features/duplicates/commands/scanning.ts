import { UsageError } from "../../../core/commands/command";
import { chooseEmbeddings } from "../../../core/commands/run-embeddings";
import type { Session } from "../../../core/commands/session";
import { problemOf } from "../../../core/ports/problem";
import type { RefreshReport } from "../../../core/similarity/similarity-index";
import { DuplicateFinder, type FoundDuplicates } from "../duplicate-finder";
import { duplicateWords } from "../words";

type Scanned = FoundDuplicates &
  Pick<RefreshReport, "notes" | "skipped"> &
  Readonly<{ failures: string[] }>;

/** Brings the duplicate index up to date, with a progress bar. */
export async function scanWithProgress(session: Session, threshold?: number): Promise<Scanned> {
  const { razor, terminal, words } = session;
  const finder = razor.get(DuplicateFinder);
  const { stages } = duplicateWords(words);
  await chooseEmbeddings(session);
  const unsubscribe = razor.subscribe((topic) => {
    const { progress } = finder.state;
    if (topic === "scan" && progress?.total)
      terminal.showProgress(stages[progress.stage], progress.done / progress.total);
  });
  const found = await finder.scan(threshold).finally(unsubscribe);
  const { notes = 0, skipped = [], embeddingProblem } = finder.state.report ?? {};
  const failures: string[] = [];
  if (embeddingProblem?.code === "embeddings-withheld")
    terminal.say(words.problem(embeddingProblem));
  else if (embeddingProblem) failures.push(words.problem(embeddingProblem));
  return { ...found, notes, skipped, failures };
}

/** Refreshes the locks, and says which of `paths` they now hold. Its faults fail nothing. */
export async function rescan(session: Session, paths: ReadonlySet<string>): Promise<void> {
  const { terminal, words } = session;
  try {
    const { clusters, failures } = await scanWithProgress(session);
    for (const failure of failures) terminal.say(failure);
    for (const { members } of clusters) {
      if (members.some((member) => paths.has(member)))
        terminal.say(duplicateWords(words).terminal.nowLocked(members));
    }
  } catch (error) {
    terminal.say(error instanceof UsageError ? error.message : words.problem(problemOf(error)));
  }
}
