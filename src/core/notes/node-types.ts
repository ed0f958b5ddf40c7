import { translated } from "../ports/language";

export const NODE_TYPES = ["Domain", "Issue", "Theory", "Entity", "Mechanism"] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export const NODE_STATES = ["Stub", "Draft", "Evergreen"] as const;
export type NodeState = (typeof NODE_STATES)[number];

const NEXT_STATE: Readonly<Record<NodeState, NodeState>> = {
  Stub: "Draft",
  Draft: "Evergreen",
  Evergreen: "Draft",
};

/** Stub → Draft → Evergreen, and Evergreen → Draft. Staying in a state is not a move. */
export const canMove = (from: NodeState, to: NodeState): boolean => NEXT_STATE[from] === to;

export const stateNames = translated<Readonly<Record<NodeState, string>>>({
  en: { Stub: "Stub", Draft: "Draft", Evergreen: "Evergreen" },
  zh: { Stub: "存根", Draft: "草稿", Evergreen: "常青" },
});
