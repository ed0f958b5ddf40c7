import type { VNode } from "preact";
import type { Razor } from "../../../core/engine/razor";
import { attempt } from "../../../workbench/attempt";
import { IconButton } from "../../../workbench/controls";
import { useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { lineOfQuotation } from "../places";
import type { Contradiction } from "../report";
import { consistencyWords } from "../words";

declare module "../../../core/engine/razor" {
  interface Topics {
    conflicts: true;
  }
}

/** `path` is the note that `noteQuote` is from. */
export type ShownConflict = Readonly<{ path: string; finding: Contradiction }>;

export const CONFLICTS_SHOWN = 20;

/** The list that the sidebar keeps while the user looks at its passages. */
class ConflictsAtHand {
  list: readonly ShownConflict[] = [];

  constructor(private readonly razor: Razor) {}

  set(list: readonly ShownConflict[]): void {
    this.list = list;
    this.razor.notify("conflicts");
  }
}

/** A dialog would cover the passage, so it closes, and its list moves to the sidebar. */
export function keepAtHand(
  { razor, shell }: Workbench,
  list: readonly ShownConflict[],
  close: () => void,
): void {
  razor.get(ConflictsAtHand).set(list);
  close();
  // On a phone the sidebar would cover it too, and is one swipe away.
  if (!shell.isMobile) shell.revealSidebar("facts");
}

type Leaving = Readonly<{ onLeave?: () => void }>;

/** Under its whole path, since notes that conflict often share a name. */
function Quotation({
  path,
  text,
  onLeave,
}: Leaving & Readonly<{ path: string; text: string }>): VNode {
  const workbench = useWorkbench();
  const { ui } = useWords(consistencyWords);
  const open = (): void =>
    attempt(workbench, async () => {
      const line = await lineOfQuotation(workbench.razor, path, text);
      onLeave?.();
      workbench.shell.openNote(path, line === null ? undefined : line - 1);
    });
  return (
    <button type="button" class="razor-quotation" title={ui.openPassage} onClick={open}>
      <span class="razor-link">{path}</span>
      <span dir="auto">{text}</span>
    </button>
  );
}

/** Both sides of a conflict. Each opens its passage, after `onLeave`. */
export const BothSides = ({ path, finding, onLeave }: ShownConflict & Leaving): VNode => (
  <div class="razor-selectable razor-conflict">
    <Quotation path={path} text={finding.noteQuote} onLeave={onLeave} />
    <Quotation path={finding.path} text={finding.otherQuote} onLeave={onLeave} />
    {finding.reason && <div class="razor-muted">{finding.reason}</div>}
  </div>
);

export function ConflictList(): VNode | null {
  const atHand = useWorkbench().razor.get(ConflictsAtHand);
  const { ui } = useWords(consistencyWords);
  const { value: list } = useLoaded(() => atHand.list, [], ["conflicts"]);
  if (!list?.length) return null;
  return (
    <section class="razor-conflicts-at-hand" aria-label={ui.conflicts}>
      <div class="razor-row">
        <span class="razor-grow razor-muted">{ui.conflicts}</span>
        <IconButton icon="x" label={ui.dismiss} onPress={() => atHand.set([])} />
      </div>
      <Paged items={list} first={CONFLICTS_SHOWN} class="razor-stack razor-contradictions">
        {(conflict, position) => (
          <li key={position}>
            <BothSides {...conflict} />
          </li>
        )}
      </Paged>
    </section>
  );
}
