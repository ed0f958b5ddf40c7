import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { tidyName } from "../../../core/notes/names";
import { Icon } from "../../../workbench/controls";
import type { ConsoleMode, ConsoleModeProps } from "../../../workbench/feature";
import { useLoaded } from "../../../workbench/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { searchWords } from "../words";
import { HitList } from "./hit-list";
import { NO_QUERY, QueryBox, type TypedQuery } from "./query-box";

const MOST_HITS = 35;

/** Searches by words as the user types. Only Enter lets an embedding model see the query. */
function SearchView({ isShown }: ConsoleModeProps): VNode {
  const { razor, words } = useWorkbench();
  const say = searchWords(words).search;
  const query = useSignal(NO_QUERY);
  const entered = useSignal<TypedQuery | null>(null);
  const hasEmbeddings = useLoaded(
    () => razor.embeddings.areOn(),
    [],
    ["settings", "embeddings"],
  ).value;
  const isBlank = tidyName(query.value.text) === "";
  const byMeaning = entered.value === query.value;
  const enter = (): void => {
    if (hasEmbeddings) entered.value = query.peek();
  };

  return (
    <div class="razor-search razor-stack">
      <QueryBox
        words={say}
        query={query.value}
        edit={(changes) => (query.value = { ...query.peek(), ...changes })}
        onEnter={enter}
      >
        {hasEmbeddings && (
          <button
            type="button"
            class="razor-confirm"
            disabled={isBlank || byMeaning}
            onClick={enter}
          >
            {say.byMeaning}
            <Icon name="corner-down-left" />
          </button>
        )}
      </QueryBox>
      {isShown && !isBlank && (
        <HitList query={query.value} limit={MOST_HITS} byMeaning={byMeaning} />
      )}
    </div>
  );
}

export const searchMode: ConsoleMode = {
  id: "search",
  title: (words) => searchWords(words).search.mode,
  View: SearchView,
  focus: (within) => within?.querySelector<HTMLElement>(".razor-search textarea")?.focus(),
};
