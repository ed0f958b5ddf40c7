import { signal, useSignal, type Signal } from "@preact/signals";
import type { RefObject, VNode } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { ConsistencyTools } from "../../features/consistency/ui/consistency-tools";
import { Icon } from "../controls";
import { CreateFlow, focusFlow } from "../../features/authoring/ui/create/create-flow";
import { DedupCenter } from "../../features/duplicates/ui/dedup-center";
import { FactPanel } from "../../features/facts/ui/fact-panel";
import { ForgePanel } from "../../features/forge/ui/forge-panel";
import { useLoaded } from "../hooks";
import { LessonPanel, usePendingLessons } from "../../features/lessons/ui/lesson-panel";
import { WhyLine } from "../../features/lessons/ui/why-line";
import { useWorkbench, type SidebarTab } from "../workbench";
import { GlobalStatus } from "./global-status";
import { useJustFinished, type JustFinished } from "./just-finished";
import { useMessages } from "./messages";
import { QueueMonitor } from "./queue-monitor";
import { TaskHistory } from "./task-history";

const TAB_ICONS: Readonly<Record<SidebarTab, string>> = {
  queue: "list-ordered",
  history: "history",
  duplicates: "copy",
  facts: "shield-check",
  lessons: "graduation-cap",
  forge: "workflow",
  status: "gauge",
};
const TABS = Object.keys(TAB_ICONS) as SidebarTab[];
const COUNT_GATHER_MS = 100;

export interface SidebarControl {
  /** Without a tab, it puts the cursor in the console. It may be called before the sidebar is drawn. */
  show(tab?: SidebarTab): void;
  readonly tab: Signal<SidebarTab>;
  readonly wantsFocus: Signal<"console" | "tab" | null>;
}

export function createSidebarControl(): SidebarControl {
  const tab = signal<SidebarTab>("queue");
  const wantsFocus = signal<"console" | "tab" | null>(null);
  const show = (next?: SidebarTab): void => {
    tab.value = next ?? tab.peek();
    wantsFocus.value = next ? "tab" : "console";
  };
  return { tab, wantsFocus, show };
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
  const finished = useJustFinished();

  const wantsFocus = control.wantsFocus.value;
  useEffect(() => {
    if (!isShown || wantsFocus === null) return;
    if (wantsFocus === "console") focusFlow(root.current);
    else root.current?.querySelector<HTMLElement>(".razor-tab[aria-selected=true]")?.focus();
    control.wantsFocus.value = null;
  }, [wantsFocus, isShown]);

  return (
    <div ref={root} class="razor-sidebar">
      <CreateFlow onDone={() => (control.tab.value = "queue")} />
      {isShown && <Panels control={control} finished={finished} />}
      {isShown && <WhyLine />}
    </div>
  );
}

type PanelsProps = Readonly<{ control: SidebarControl; finished: JustFinished }>;

function Panels({ control, finished }: PanelsProps): VNode {
  const id = useId();
  const tab = control.tab.value;
  return (
    <>
      <Tabs control={control} id={id} />
      <div
        key={tab}
        id={id}
        class="razor-panel"
        role="tabpanel"
        aria-labelledby={`${id}-${tab}`}
        tabIndex={0}
      >
        {tab === "queue" && <QueueMonitor finished={finished} />}
        {tab === "history" && <TaskHistory />}
        {tab === "duplicates" && <DedupCenter />}
        {tab === "facts" && <FactPanel />}
        {tab === "facts" && <ConsistencyTools />}
        {tab === "lessons" && <LessonPanel />}
        {tab === "forge" && <ForgePanel />}
        {tab === "status" && <GlobalStatus />}
      </div>
    </>
  );
}

function useTabCounts(): Partial<Record<SidebarTab, number | null>> {
  const { razor } = useWorkbench();
  const queue = useLoaded(() => razor.queue.view().tasks.length, [], ["queue"], COUNT_GATHER_MS);
  const clusters = useLoaded(
    () => razor.duplicates.findings(),
    [],
    ["duplicates"],
    COUNT_GATHER_MS,
  );
  const lessons = usePendingLessons();
  return { queue: queue.value, duplicates: clusters.value?.clusters.length, lessons };
}

function Tabs({ control, id }: Readonly<{ control: SidebarControl; id: string }>): VNode {
  const messages = useMessages();
  const counts = useTabCounts();
  const current = control.tab.value;
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = TABS.indexOf(current);
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: -1,
    };
    const next = moves[event.key];
    if (next === undefined) return;
    event.preventDefault();
    control.show(TABS.at(next % TABS.length));
  };
  return (
    <div class="razor-tabs" role="tablist" aria-label={messages.tabsLabel} onKeyDown={onKeyDown}>
      {TABS.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          id={`${id}-${tab}`}
          class="razor-tab"
          title={messages.tabs[tab]}
          aria-selected={tab === current}
          aria-controls={id}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => (control.tab.value = tab)}
        >
          <Icon name={TAB_ICONS[tab]} />
          <span class="razor-tab-name">{messages.tabs[tab]}</span>
          {!!counts[tab] && <span class="razor-count">{counts[tab]}</span>}
        </button>
      ))}
    </div>
  );
}
