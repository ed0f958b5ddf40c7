import type { VNode } from "preact";
import { Paged as Items, type PagedProps } from "../sidebar/paged";

/** The sidebar's paged list, in a dialog's style. */
export const Paged = <Item,>({
  class: style = "",
  ...list
}: PagedProps<Item> & Readonly<{ class?: string }>): VNode => (
  <div class={`razor-paged ${style}`}>
    <Items {...list} />
  </div>
);
