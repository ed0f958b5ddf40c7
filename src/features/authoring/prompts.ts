import { promptsOf } from "../../core/models/prompt";
import { NODE_TYPES, type NodeType } from "../../core/notes/node-types";
import { typeInfo } from "../../core/notes/schema";
import abstraction from "./prompts/abstraction.json";
import classification from "./prompts/classification.json";
import content from "./prompts/content.json";
import metadata from "./prompts/metadata.json";
import normalization from "./prompts/normalization.json";
import revision from "./prompts/revision.json";

export const PROMPTS = promptsOf({
  normalization,
  metadata,
  content,
  revision,
  abstraction,
  classification,
});

export const describeType = (type: NodeType): string =>
  `${type}, ${typeInfo(type)
    .meaning.en.replace(/^./, (first) => first.toLowerCase())
    .replace(/\.$/, "")}`;

export const describeAllTypes = (): string =>
  NODE_TYPES.map((type) => `- ${describeType(type)}. Example: ${typeInfo(type).example}`).join(
    "\n",
  );
