import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { editorWords } from "../../i18n/editor-words";
import { useWorkbench } from "../workbench";

export interface PagedProps<Item> {
  readonly items: readonly Item[];
  readonly pageSize: number;
  /** Gives an `li`. */
  readonly children: (item: Item, position: number) => VNode;
  readonly class?: string;
  readonly labelledBy?: string;
}

/** A list that draws a page at a time, so that a huge one opens as fast as a short one. */
export function Paged<Item>({ items, pageSize, children, ...list }: PagedProps<Item>): VNode {
  const text = editorWords(useWorkbench().words);
  const shown = useSignal(pageSize);
  const left = items.length - shown.value;
  return (
    <ul class={`razor-paged ${list.class ?? ""}`} aria-labelledby={list.labelledBy}>
      {items.slice(0, shown.value).map(children)}
      {left > 0 && (
        <li key="more" class="razor-paged-more">
          <button type="button" class="razor-link" onClick={() => (shown.value += pageSize)}>
            {text.form.showMore(left)}
          </button>
        </li>
      )}
    </ul>
  );
}
