import type { HTMLAttributes, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { attempt } from "../attempt";
import { isEnter } from "../controls";
import { viewsOf, type Fix } from "../feature";
import { useWorkbench } from "../workbench";

interface ConsoleOffers {
  /** For the element that holds the modes. */
  readonly listeners: HTMLAttributes<HTMLDivElement>;
  readonly View: VNode;
}

/** What features make of a file that is dropped on the console, or of a text that is meant for none of its modes. */
export function useConsoleOffers(mode: string | undefined): ConsoleOffers {
  const workbench = useWorkbench();
  const [target] = viewsOf(workbench, "dropTarget");
  const box = useRef<HTMLTextAreaElement | null>(null);
  const offer = useSignal<Fix | null>(null);
  const isHovered = useSignal(false);
  useEffect(() => void (offer.value = null), [mode]);

  function accept({ run }: Fix): void {
    attempt(workbench, run);
    if (!box.current) return;
    box.current.value = "";
    box.current.dispatchEvent(new Event("input", { bubbles: true }));
  }
  function look({ currentTarget }: Event): void {
    box.current = (currentTarget as HTMLElement).querySelector(":scope > :not([hidden]) textarea");
    const text = box.current?.value.trim() ?? "";
    offer.value =
      viewsOf(workbench, "typedOffer").flatMap((at) => at(workbench, text) ?? [])[0] ?? null;
  }
  function takes(event: DragEvent): boolean {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    if (!target || !(hasFiles || workbench.shell.draggedPaths().length > 0)) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const listeners: ConsoleOffers["listeners"] = {
    onInput: look,
    onFocusIn: look,
    onKeyDownCapture(event) {
      if (!offer.value || event.target !== box.current || !isEnter(event) || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation();
      accept(offer.value);
    },
    onDragOver: (event) => (isHovered.value = takes(event)),
    onDragLeave: () => (isHovered.value = false),
    onDrop(event) {
      isHovered.value = false;
      if (!takes(event)) return;
      const paths = workbench.shell.draggedPaths();
      const files = paths.length > 0 ? [] : Array.from(event.dataTransfer?.files ?? []);
      attempt(workbench, () => target?.drop(workbench, { paths, files }));
    },
  };
  const shown = offer.value;
  const View = (
    <>
      <div role="status">
        {shown && (
          <button type="button" class="mod-cta razor-typed-offer" onClick={() => accept(shown)}>
            <span class="razor-clip">{shown.label}</span>
          </button>
        )}
      </div>
      {isHovered.value && <div class="razor-drop-hint">{target?.hint(workbench.words)}</div>}
    </>
  );
  return { listeners, View };
}
