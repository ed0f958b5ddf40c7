import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEnter } from "../controls";

export interface DialogFormProps {
  /** What Enter does, unless a control has its own use for that key. */
  readonly onEnter?: () => void;
  /** Stays in view while the rest scrolls. */
  readonly footer: ComponentChildren;
  readonly children: ComponentChildren;
}

/** The frame of a dialog. It starts with the focus on the child marked `data-autofocus`. */
export function DialogForm({ onEnter, footer, children }: DialogFormProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const hasOwnUse = (event.target as Element).matches("button, summary, select");
    // A held key must not confirm the dialog that it has just opened.
    if (!onEnter || !isEnter(event) || event.shiftKey || event.repeat) return;
    if (hasOwnUse && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    onEnter();
  };
  return (
    <div ref={element} class="razor-form" onKeyDown={onKeyDown}>
      <div class="razor-stack razor-form-body">{children}</div>
      <div class="razor-stack razor-form-footer">{footer}</div>
    </div>
  );
}
