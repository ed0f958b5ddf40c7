import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { ProblemCallout } from "../../../workbench/controls";
import { useLoaded, useSettled } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { Working } from "../../../workbench/sidebar/parts";
import { useWorkbench } from "../../../workbench/workbench";
import { DEFAULT_HITS, excerptOf, findNotes } from "../finding";
import { searchWords } from "../words";
import { PassageLink } from "./passage-link";
import type { TypedQuery } from "./query-box";

const TYPING_PAUSE_MS = 150;
const NOTES_GATHER_MS = 1_000;

interface HitListProps {
  readonly query: TypedQuery;
  readonly limit: number;
  /** Sends the query to the embedding model, so it takes the user's word. */
  readonly byMeaning?: boolean;
}

/** The best passages for a query that is not blank. It follows the typing, and the notes. */
export function HitList({ query, limit, byMeaning = false }: HitListProps): VNode {
  const { razor, shell, words } = useWorkbench();
  const say = searchWords(words).search;
  const latest = useMemo(() => ({ ...query, byMeaning }), [query, byMeaning]);
  const wanted = useSettled(latest, TYPING_PAUSE_MS);
  const gone = useMemo(() => new AbortController(), []);
  useEffect(() => () => gone.abort(), []);

  const { value, problem } = useLoaded(
    async () => {
      const options = { limit, byWordsOnly: !wanted.byMeaning, signal: gone.signal };
      const hits = await findNotes(razor, wanted.text, wanted.folder, { ...options, pdfs: "read" });
      return hits.map((hit) => ({ ...hit, text: excerptOf(hit.text, wanted.text) }));
    },
    [wanted],
    // An edit to a note is no reason to pay for the query again.
    wanted.byMeaning ? ["settings"] : ["settings", "notes", "pdfs"],
    NOTES_GATHER_MS,
  );

  if (problem) return <ProblemCallout problem={problem} />;
  if (!value) return <Working text={say.working} />;
  const { skipped } = razor.search;
  return (
    <>
      <div class={value.length > 0 ? "razor-unseen" : "razor-muted"} role="status">
        {value.length > 0 ? say.found(value.length) : say.nothing}
      </div>
      <Paged items={value} first={DEFAULT_HITS} class="razor-hits">
        {(hit) => (
          <PassageLink
            key={hit.path}
            place={hit}
            text={hit.text}
            open={() =>
              hit.page === null
                ? shell.openNote(hit.path, hit.line - 1)
                : shell.openPdf(hit.path, hit.page)
            }
          />
        )}
      </Paged>
      {skipped.length > 0 && (
        <details class="razor-muted">
          <summary>{say.skipped(skipped.length)}</summary>
          <Paged items={skipped} first={DEFAULT_HITS}>
            {(one) => <li key={one.path}>{words.problem(one.problem)}</li>}
          </Paged>
        </details>
      )}
    </>
  );
}
