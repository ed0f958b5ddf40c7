import { BUILT_IN_TYPES, type NodeType } from "../../src/core/notes/node-types";
import type { Reply } from "./model-server";

/** A Normalization reply that finds `nodeType` the likeliest. */
export function conceptReply(name: string, nodeType: NodeType, aliases: string[] = []): Reply {
  const kinds = BUILT_IN_TYPES.map((type) => [
    type,
    { reason: "It fits so far.", probability: type === nodeType ? 0.6 : 0.1 },
  ]);
  return { value: { name, english_name: name, aliases, kinds: Object.fromEntries(kinds) } };
}

export const metadataReply = (fields = {}): Reply => ({
  value: { definition: "A thing defined for a test.", aliases: [], tags: [], ...fields },
});
