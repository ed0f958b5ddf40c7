import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { fileNameOf, folderOf } from "../../../core/ports/vault";
import { POSSIBLE_THRESHOLD } from "../../../core/similarity/limits";
import { percent } from "../../../core/words/format";
import { Icon, NoteLink, ProblemCallout } from "../../../workbench/controls";
import { toggled } from "../../../workbench/dialogs/checklist";
import { runToEnd } from "../../../workbench/free-job";
import { useAction } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import type { Match } from "../duplicate-finder";
import { DuplicateResolver } from "../duplicate-resolver";
import { duplicateWords } from "../words";
import { openComparison } from "./compare-dialog";

const keyOf = ({ paths }: Match): string => paths.join("\n");

interface MatchListProps {
  readonly title: string;
  readonly matches: readonly Match[];
  /** Says what the lock means. Without it, the notes are not locked. */
  readonly lockHint?: string;
}

/** One tier of matches. Any number can be ticked and ruled distinct at once. */
export function MatchList({ title, matches, lockHint }: MatchListProps): VNode | null {
  const { razor } = useWorkbench();
  const messages = useWords(duplicateWords);
  const ticked = useSignal<ReadonlySet<string>>(new Set());
  const action = useAction();
  if (matches.length === 0) return null;

  const chosen = matches.filter((match) => ticked.value.has(keyOf(match)));
  const tick = (some: readonly Match[]): void => void (ticked.value = new Set(some.map(keyOf)));
  const markDistinct = (): void =>
    action.run(async () => {
      const sets = chosen.map(({ paths }) => paths);
      await runToEnd(razor, await razor.get(DuplicateResolver).distinct(sets));
      tick([]);
    });
  return (
    <section class="razor-matches">
      <div class="razor-row razor-matches-head">
        <input
          type="checkbox"
          aria-label={`${title}: ${messages.selectAll}`}
          checked={chosen.length === matches.length}
          onChange={(event) => tick(event.currentTarget.checked ? matches : [])}
        />
        <h3 class="razor-grow">
          {title} <span class="razor-muted">{matches.length}</span>
        </h3>
        {chosen.length > 0 && (
          <button type="button" disabled={action.busy} onClick={markDistinct}>
            {messages.markSelected(chosen.length)}
          </button>
        )}
      </div>
      {lockHint && (
        <div class="razor-row razor-muted">
          <Icon name="lock" />
          {lockHint}
        </div>
      )}
      <ProblemCallout problem={action.problem} />
      <Paged items={matches} first={10}>
        {(match) => (
          <li key={keyOf(match)} class="razor-match">
            <input
              type="checkbox"
              aria-label={messages.select(match.paths.map(noteNameOf).join(", "))}
              checked={chosen.includes(match)}
              onChange={() => (ticked.value = toggled(ticked.value, keyOf(match)))}
            />
            <MatchBody match={match} shown={match.paths} />
          </li>
        )}
      </Paged>
    </section>
  );
}

export function MatchBody({
  match,
  shown,
}: Readonly<{ match: Match; shown: readonly string[] }>): VNode {
  const workbench = useWorkbench();
  const messages = useWords(duplicateWords);
  return (
    <>
      <div class="razor-grow">
        {shown.map((path) => (
          <div key={path} class="razor-match-note">
            <NoteLink path={path} /> <span class="razor-muted">{fileNameOf(folderOf(path))}</span>
          </div>
        ))}
        <div class="razor-muted">
          {match.score >= POSSIBLE_THRESHOLD && `${percent(match.score)} · `}
          {messages.reasons(match.reasons)}
        </div>
      </div>
      <button
        type="button"
        class="razor-match-compare"
        onClick={() => openComparison(workbench, match.paths)}
      >
        {messages.compare}
      </button>
    </>
  );
}
