import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { viewsOf, type ConsoleMode } from "../feature";
import { sidebarWords, useWords } from "../words";
import { useWorkbench, type Workbench } from "../workbench";
import { PdfReading } from "./pdf-progress";
import { useConsoleOffers } from "./console-offers";
import { tabAfterKey } from "./tab-keys";

export const modesOf = (workbench: Workbench): ConsoleMode[] =>
  viewsOf(workbench, "consoleModes").flat();

interface ConsoleProps {
  readonly modes: readonly ConsoleMode[];
  readonly chosen: string | undefined;
  /** By an arrow key, which leaves the focus on the switch. */
  readonly onMove: (id: string) => void;
  readonly onPick: (id: string) => void;
  readonly onDone: () => void;
}

/** The features' modes, one in sight. Each is drawn when it is first chosen, and then keeps what it holds. */
export function Console({ modes, chosen, onMove, onPick, onDone }: ConsoleProps): VNode {
  const { words } = useWorkbench();
  const { modesLabel } = useWords(sidebarWords);
  const prefix = useId();
  const offers = useConsoleOffers(chosen);
  const visited = useRef(new Set<string | undefined>()).current.add(chosen);

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = tabAfterKey(event, modes, chosen);
    if (next === null) return;
    onMove(next);
    (event.target as HTMLElement).ownerDocument.getElementById(`${prefix}-${next}`)?.focus();
  };

  return (
    <>
      <div class="razor-modes" role="tablist" aria-label={modesLabel} onKeyDown={onKeyDown}>
        {modes.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={`${prefix}-${id}`}
            class="razor-mode"
            aria-selected={id === chosen}
            aria-controls={prefix}
            tabIndex={id === chosen ? 0 : -1}
            onClick={() => onPick(id)}
          >
            {title(words)}
          </button>
        ))}
      </div>
      <div
        id={prefix}
        class="razor-console"
        role="tabpanel"
        aria-labelledby={`${prefix}-${chosen ?? ""}`}
        {...offers.listeners}
      >
        {modes
          .filter(({ id }) => visited.has(id))
          .map(({ id, View }) => (
            <div key={id} hidden={id !== chosen}>
              <View isShown={id === chosen} onDone={onDone} />
            </div>
          ))}
        <PdfReading />
        {offers.View}
      </div>
    </>
  );
}
