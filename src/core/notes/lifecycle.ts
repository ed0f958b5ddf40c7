import type { NodeState } from "./node-types";

const NEXT_STATE: Readonly<Record<NodeState, NodeState>> = {
  Stub: "Draft",
  Draft: "Evergreen",
  Evergreen: "Draft",
};

/** Stub → Draft → Evergreen, and Evergreen → Draft. Staying in a state is not a move. */
export const canMove = (from: NodeState, to: NodeState): boolean => NEXT_STATE[from] === to;
