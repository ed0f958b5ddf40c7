export const NODE_TYPES = ["Domain", "Issue", "Theory", "Entity", "Mechanism"] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export const NODE_STATES = ["Stub", "Draft", "Evergreen"] as const;
export type NodeState = (typeof NODE_STATES)[number];

/** The languages of headings and messages: English and Simplified Chinese. */
export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];
