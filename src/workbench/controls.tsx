import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { noteNameOf } from "../core/notes/names";
import {
  isBuiltIn,
  type BuiltInType,
  type NodeState,
  type NodeType,
} from "../core/notes/node-types";
import type { Problem } from "../core/ports/problem";
import { sidebarWords, useWords } from "./words";
import { useWorkbench } from "./workbench";

const TYPE_ICONS: Readonly<Record<BuiltInType, string>> = {
  Domain: "library",
  Issue: "help-circle",
  Theory: "lightbulb",
  Entity: "box",
  Mechanism: "cog",
};

const STATE_ICONS: Readonly<Record<NodeState, string>> = {
  Stub: "circle-dashed",
  Draft: "pencil",
  Evergreen: "leaf",
};

/** Decoration only: the words beside it carry the meaning. */
export function Icon({ name, spins }: Readonly<{ name: string; spins?: boolean }>): VNode {
  const { shell } = useWorkbench();
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (element.current) shell.drawIcon(element.current, name);
  }, [name]);
  return (
    <span
      ref={element}
      class={spins ? "razor-icon is-spinning" : "razor-icon"}
      aria-hidden="true"
    />
  );
}

export interface IconButtonProps {
  readonly icon: string;
  /** Obsidian shows it as the tooltip. */
  readonly label: string;
  readonly disabled?: boolean;
  readonly onPress: (button: HTMLElement) => void;
}

export const IconButton = ({ icon, label, disabled, onPress }: IconButtonProps): VNode => (
  <button
    type="button"
    class="clickable-icon razor-icon-button"
    aria-label={label}
    disabled={disabled}
    onClick={(event) => onPress(event.currentTarget)}
  >
    <Icon name={icon} />
  </button>
);

export function NoteLink({
  path,
  children,
}: Readonly<{ path: string; children?: ComponentChildren }>): VNode {
  const { shell } = useWorkbench();
  return (
    <button type="button" class="razor-link" title={path} onClick={() => shell.openNote(path)}>
      {children ?? noteNameOf(path)}
    </button>
  );
}

/** Something that the user added, and can take away. */
export const Pill = ({
  name,
  onRemove,
}: Readonly<{ name: string; onRemove: () => void }>): VNode => (
  <span class="razor-pill">
    <span class="razor-clip">{name}</span>
    <IconButton icon="x" label={useWords(sidebarWords).remove(name)} onPress={onRemove} />
  </span>
);

export function TypeChip({ type }: Readonly<{ type: NodeType }>): VNode {
  return (
    <span class="razor-chip">
      <Icon name={isBuiltIn(type) ? TYPE_ICONS[type] : "shapes"} />
      {useWorkbench().words.nodeType(type)}
    </span>
  );
}

export function StateChip({ state }: Readonly<{ state: NodeState }>): VNode {
  return (
    <span class="razor-chip" data-state={state}>
      <Icon name={STATE_ICONS[state]} />
      {useWorkbench().words.states[state]}
    </span>
  );
}

export interface CalloutProps {
  readonly tone: "info" | "warning" | "error";
  readonly children: ComponentChildren;
}

const TONE_ICONS = { info: "info", warning: "alert-triangle", error: "alert-circle" };

export const Callout = ({ tone, children }: CalloutProps): VNode => (
  <div class="razor-callout" data-tone={tone} role={tone === "error" ? "alert" : "status"}>
    <Icon name={TONE_ICONS[tone]} />
    <div>{children}</div>
  </div>
);

export function ProblemCallout({ problem }: Readonly<{ problem: Problem | null }>): VNode | null {
  const { words } = useWorkbench();
  return problem && <Callout tone="error">{words.problem(problem)}</Callout>;
}

/** Whether a key press is the user's own Enter, and not one that picks an IME candidate. */
export function isEnter(event: KeyboardEvent): boolean {
  // Safari ends the composition first, and marks its last key only by this code.
  const { keyCode } = event as Readonly<{ keyCode: number }>;
  return event.key === "Enter" && !event.isComposing && keyCode !== 229;
}
