import type { ComponentType, RefObject, VNode } from "preact";
import { useEffect, useId, useMemo, useRef } from "preact/hooks";
import { signal, useSignal, type Signal } from "@preact/signals";
import { Icon } from "../controls";
import { viewsOf, type Panel } from "../feature";
import { useLoaded } from "../hooks";
import { sidebarWords, useWords } from "../words";
import { useWorkbench, type Workbench } from "../workbench";
import { Console, modesOf } from "./console";
import { GlobalStatus } from "./global-status";
import { useJustFinished } from "./just-finished";
import { QueueMonitor } from "./queue-monitor";
import { tabAfterKey } from "./tab-keys";
import { TaskHistory } from "./task-history";

const COUNT_GATHER_MS = 100;

function useQueueCount(): number | null {
  const { razor } = useWorkbench();
  return useLoaded(() => razor.queue.view().tasks.length, [], ["queue"], COUNT_GATHER_MS).value;
}

/** The frame's panels, with the features' between them. */
function panelsOf({ features }: Workbench, queue: ComponentType): Panel[] {
  const own = (id: "queue" | "history" | "status", icon: string, View: ComponentType): Panel => ({
    ...{ id, icon, View },
    title: (words) => sidebarWords(words).tabs[id],
  });
  return [
    { ...own("queue", "list-ordered", queue), useCount: useQueueCount },
    own("history", "history", TaskHistory),
    ...features.flatMap(({ panels = [] }) => panels),
    own("status", "gauge", GlobalStatus),
  ];
}

export interface SidebarControl {
  /** Puts the cursor on a tab or in a mode of the console: by default, its present one. It may be called before the sidebar is drawn. */
  show(place?: string): void;
  readonly tab: Signal<string>;
  readonly mode: Signal<string | undefined>;
  readonly wantsFocus: Signal<"console" | "tab" | null>;
}

export function createSidebarControl(workbench: Workbench): SidebarControl {
  const modes = modesOf(workbench).map(({ id }) => id);
  const tab = signal<string>("queue");
  const mode = signal(modes[0]);
  const wantsFocus = signal<"console" | "tab" | null>(null);
  const show = (place?: string): void => {
    const isTab = place !== undefined && !modes.includes(place);
    if (place !== undefined) (isTab ? tab : mode).value = place;
    wantsFocus.value = isTab ? "tab" : "console";
  };
  return { tab, mode, wantsFocus, show };
}

/** False while the element's leaf is collapsed or behind another. */
function useIsShown(element: RefObject<HTMLElement | null>): boolean {
  const isShown = useSignal(true);
  useEffect(() => {
    const ownWindow = element.current?.ownerDocument.defaultView;
    if (!element.current || !ownWindow) return;
    const observer = new ownWindow.IntersectionObserver((entries) => {
      isShown.value = entries.at(-1)?.isIntersecting ?? true;
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isShown.value;
}

/** The console, with the panels beneath it. Only a panel in sight exists, so the rest do no work. */
export function Sidebar({ control }: Readonly<{ control: SidebarControl }>): VNode {
  const root = useRef<HTMLDivElement>(null);
  const isShown = useIsShown(root);
  const workbench = useWorkbench();
  const finished = useJustFinished();
  const panels = useMemo(() => panelsOf(workbench, () => <QueueMonitor finished={finished} />), []);
  const modes = modesOf(workbench);

  const wantsFocus = control.wantsFocus.value;
  useEffect(() => {
    if (!isShown || wantsFocus === null) return;
    if (wantsFocus === "console")
      modes.find(({ id }) => id === control.mode.peek())?.focus(root.current);
    else root.current?.querySelector<HTMLElement>(".razor-tab[aria-selected=true]")?.focus();
    control.wantsFocus.value = null;
  }, [wantsFocus, isShown]);

  return (
    <div ref={root} class="razor-sidebar">
      <Console
        modes={modes}
        chosen={control.mode.value}
        onMove={(id) => (control.mode.value = id)}
        onPick={(id) => control.show(id)}
        onDone={() => (control.tab.value = "queue")}
      />
      {isShown && <Panels control={control} panels={panels} />}
      {isShown && viewsOf(workbench, "footer").map((View, at) => <View key={at} />)}
    </div>
  );
}

type PanelsProps = Readonly<{ control: SidebarControl; panels: readonly Panel[] }>;

function Panels({ control, panels }: PanelsProps): VNode {
  const id = useId();
  const tab = control.tab.value;
  return (
    <>
      <Tabs control={control} panels={panels} id={id} />
      <div
        key={tab}
        id={id}
        class="razor-stack razor-panel"
        role="tabpanel"
        aria-labelledby={`${id}-${tab}`}
        tabIndex={0}
      >
        {panels.map(({ id: own, View }, at) => own === tab && <View key={at} />)}
      </div>
    </>
  );
}

function Count({ useCount }: Required<Pick<Panel, "useCount">>): VNode | null {
  const count = useCount();
  return count ? <span class="razor-count">{count}</span> : null;
}

function Tabs({ control, panels, id }: PanelsProps & Readonly<{ id: string }>): VNode {
  const messages = useWords(sidebarWords);
  const { words } = useWorkbench();
  const tabs = panels.filter((panel) => panel === panels.find((other) => other.id === panel.id));
  const current = control.tab.value;
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = tabAfterKey(event, tabs, current);
    if (next !== null) control.show(next);
  };
  return (
    <div class="razor-tabs" role="tablist" aria-label={messages.tabsLabel} onKeyDown={onKeyDown}>
      {tabs.map(({ id: tab, icon, title, useCount }) => (
        <button
          key={tab}
          type="button"
          role="tab"
          id={`${id}-${tab}`}
          class="razor-tab"
          title={title(words)}
          aria-selected={tab === current}
          aria-controls={id}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => (control.tab.value = tab)}
        >
          <Icon name={icon} />
          {/* Seven names do not fit a sidebar. The others stay for screen readers. */}
          <span class={tab === current ? undefined : "razor-unseen"}>{title(words)}</span>
          {useCount && <Count useCount={useCount} />}
        </button>
      ))}
    </div>
  );
}
