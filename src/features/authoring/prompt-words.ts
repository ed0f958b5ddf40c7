import { NODE_TYPES, type NodeType } from "../../core/notes/node-types";
import { typeInfo } from "../../core/notes/schema";

export const describeType = (type: NodeType): string =>
  `${type}, ${typeInfo(type)
    .meaning.en.replace(/^./, (first) => first.toLowerCase())
    .replace(/\.$/, "")}`;

export const describeAllTypes = (): string =>
  NODE_TYPES.map((type) => `- ${describeType(type)}. Example: ${typeInfo(type).example}`).join(
    "\n",
  );
