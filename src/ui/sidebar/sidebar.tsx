import { signal, type Signal } from "@preact/signals";
import type { VNode } from "preact";
import { CreateFlow } from "../create/create-flow";
import type { SidebarTab } from "../workbench";

export interface SidebarControl {
  /** Without a tab, it puts the cursor in the console. */
  show(tab?: SidebarTab): void;
  readonly tab: Signal<SidebarTab>;
}

export function createSidebarControl(): SidebarControl {
  const tab = signal<SidebarTab>("queue");
  return { tab, show: (next) => void (tab.value = next ?? tab.peek()) };
}

export const Sidebar = ({ control }: Readonly<{ control: SidebarControl }>): VNode => (
  <div class="razor-sidebar" data-tab={control.tab.value}>
    <CreateFlow />
  </div>
);
