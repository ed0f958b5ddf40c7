import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import { IconButton, ProblemCallout } from "../../../workbench/controls";
import { runToEnd } from "../../../workbench/free-job";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { openClusters } from "../cluster-store";
import { DuplicateFinder, matchesOf, startScan } from "../duplicate-finder";
import { DuplicateResolver } from "../duplicate-resolver";
import { keyOf, namesIn } from "../ruling";
import { duplicateWords } from "../words";
import { MatchList } from "./match-list";
import { SimilarToOpenNote } from "./similar-to-open-note";

/** Typing changes a note every few seconds, and a scan reports progress far more often. */
const GATHER_MS = 150;

export function DedupCenter(): VNode {
  const { razor } = useWorkbench();
  const messages = useWords(duplicateWords);
  const { value: findings, problem } = useLoaded(
    () => razor.get(DuplicateFinder).findings(),
    [],
    ["locks", "settings", "notes"],
    GATHER_MS,
  );
  const hasScanned = razor.get(DuplicateFinder).state.report !== null;
  const { likely, possible } = matchesOf(findings ?? { clusters: [], pairs: [] });
  return (
    <div class="razor-stack razor-dedup">
      <ScanLine />
      <ProblemCallout problem={problem} />
      {hasScanned && <SimilarToOpenNote />}
      <MatchList title={messages.likely} matches={likely} lockHint={messages.likelyHint} />
      <MatchList title={messages.possible} matches={possible} />
      {hasScanned && findings && likely.length + possible.length === 0 && (
        <div class="razor-muted">{messages.none}</div>
      )}
      <Rulings />
    </div>
  );
}

/** The number on the tab. */
export function useClusterCount(): number | undefined {
  const { razor } = useWorkbench();
  return useLoaded(() => openClusters(razor), [], ["locks"], GATHER_MS).value?.length;
}

function ScanLine(): VNode {
  const { razor, words } = useWorkbench();
  const finder = razor.get(DuplicateFinder);
  const messages = useWords(duplicateWords);
  const { progress, report, problem } =
    useLoaded(() => finder.state, [], ["scan"], GATHER_MS).value ?? finder.state;
  const scan = (): void => startScan(razor);

  if (progress) {
    const stage = messages.stages[progress.stage];
    return (
      <div class="razor-row razor-muted">
        {stage}
        <progress
          class="razor-grow"
          aria-label={stage}
          value={progress.done}
          max={progress.total || 1}
        />
        <IconButton icon="square" label={messages.stop} onPress={() => void finder.stop()} />
      </div>
    );
  }
  return (
    <div class="razor-stack">
      {report ? (
        <div class="razor-row razor-muted">
          <span class="razor-grow">{messages.scanned(report.notes)}</span>
          <IconButton icon="refresh-cw" label={messages.scan} onPress={scan} />
        </div>
      ) : (
        <>
          <div class="razor-muted">{messages.notScanned}</div>
          <button type="button" class="mod-cta" onClick={scan}>
            {messages.scan}
          </button>
        </>
      )}
      <FixableProblem problem={problem ?? report?.embeddingProblem ?? null} />
      {report && report.skipped.length > 0 && (
        <details class="razor-muted">
          <summary>{messages.skipped(report.skipped.length)}</summary>
          <Paged items={report.skipped}>
            {(note) => <li key={note.path}>{words.problem(note.problem)}</li>}
          </Paged>
        </details>
      )}
    </div>
  );
}

function Rulings(): VNode | null {
  const { razor } = useWorkbench();
  const messages = useWords(duplicateWords);
  const resolver = razor.get(DuplicateResolver);
  const rulings = useLoaded(() => resolver.listed(), [], ["settings", "locks"]).value ?? [];
  const action = useAction();
  if (rulings.length === 0) return null;
  return (
    <details class="razor-matches">
      <summary>
        {messages.rulings} <span class="razor-muted">{rulings.length}</span>
      </summary>
      <ProblemCallout problem={action.problem} />
      <Paged items={rulings}>
        {({ ruling, named }) => (
          <li key={keyOf(ruling)} class="razor-match">
            <span class="razor-grow">
              {"folders" in named
                ? messages.folderRule(...named.folders)
                : namesIn(named).map(noteNameOf).join(" ≠ ")}
            </span>
            <IconButton
              icon="undo-2"
              label={messages.forget}
              onPress={() => action.run(() => runToEnd(razor, resolver.forget([ruling])))}
            />
          </li>
        )}
      </Paged>
    </details>
  );
}
