import { translated } from "../ports/language";

export const BUILT_IN_TYPES = ["Domain", "Issue", "Theory", "Entity", "Mechanism"] as const;
export type BuiltInType = (typeof BUILT_IN_TYPES)[number];

/** The id of a built-in type, or of one that a note defines or once did: see `TypeRegistry`. */
export type NodeType = string;

export const isBuiltIn = (type: NodeType): type is BuiltInType =>
  BUILT_IN_TYPES.some((id) => id === type);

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
