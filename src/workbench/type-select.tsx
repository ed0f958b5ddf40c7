import type { VNode } from "preact";
import type { NodeType } from "../core/notes/node-types";
import type { TypeRegistry } from "../core/notes/types/registry";
import { useLoaded } from "./hooks";
import { useWorkbench } from "./workbench";

/** The vault's types, which follow its type notes as they are edited. */
export function useTypes(): TypeRegistry {
  const { types } = useWorkbench().razor;
  return useLoaded(() => types.load(), [], ["notes", "settings"]).value ?? types.current;
}

type TypeSelectProps = Readonly<{
  value: NodeType | null;
  /** The label of choosing none, where that is a choice. */
  none?: string;
  onChoose: (type: NodeType | null) => void;
  class: string;
  "aria-label"?: string;
  "data-autofocus"?: boolean;
}>;

export function TypeSelect({ value, none, onChoose, ...attributes }: TypeSelectProps): VNode {
  const { words } = useWorkbench();
  // A choice stays on show when its type has gone, so that the refusal makes sense.
  const ids = new Set([...useTypes().ids, ...(value ? [value] : [])]);
  return (
    <select
      {...attributes}
      value={value ?? ""}
      onChange={({ currentTarget }) => onChoose(currentTarget.value || null)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {[...ids].map((id) => (
        <option key={id} value={id}>
          {words.nodeType(id)}
        </option>
      ))}
    </select>
  );
}
