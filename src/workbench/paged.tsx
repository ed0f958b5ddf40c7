import type { ComponentChild, VNode } from "preact";
import { useSignal } from "@preact/signals";
import { sidebarWords, useWords } from "./words";

const PAGE = 25;

interface PagedProps<Item> {
  readonly class?: string;
  readonly items: readonly Item[];
  /** How many to show at first. */
  readonly first?: number;
  /** Returns a keyed `li`. */
  readonly children: (item: Item, index: number) => ComponentChild;
}

/** A list that draws only as much as the user asks to see, however long it is. */
export function Paged<Item>(props: PagedProps<Item>): VNode {
  const { class: style = "", items, first = PAGE, children } = props;
  const messages = useWords(sidebarWords);
  const shown = useSignal(first);
  const left = items.length - shown.value;
  return (
    <ul class={`razor-items ${style}`}>
      {items.slice(0, shown.value).map(children)}
      {left > 0 && (
        <li key="more">
          <button type="button" class="razor-quiet" onClick={() => (shown.value += PAGE)}>
            {messages.showMore(left)}
          </button>
        </li>
      )}
    </ul>
  );
}
