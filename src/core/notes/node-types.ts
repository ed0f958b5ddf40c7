export const NODE_TYPES = ["Domain", "Issue", "Theory", "Entity", "Mechanism"] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export const NODE_STATES = ["Stub", "Draft", "Evergreen"] as const;
export type NodeState = (typeof NODE_STATES)[number];

/** The languages of headings and messages: English and Simplified Chinese. */
export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

export const STATE_NAMES: Readonly<Record<Language, Readonly<Record<NodeState, string>>>> = {
  en: { Stub: "Stub", Draft: "Draft", Evergreen: "Evergreen" },
  zh: { Stub: "存根", Draft: "草稿", Evergreen: "常青" },
};
