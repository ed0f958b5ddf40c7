import {
  assertPropertiesInPlace,
  bodyOf,
  readFrontmatter,
  spellingOf,
} from "../../core/notes/frontmatter";
import {
  BUILT_IN_TYPES,
  NODE_STATES,
  type NodeState,
  type NodeType,
} from "../../core/notes/node-types";
import type { TypeRegistry } from "../../core/notes/types/registry";

/** What a note already says of itself, in our keys or those of earlier Cognitive Razor plugins. */
interface Identity {
  readonly nodeId: string | null;
  readonly nodeType: NodeType | null;
  /** Its own state if it has one; otherwise Draft with a body and Stub without. */
  readonly nodeState: NodeState;
}

/** Throws for a note whose properties could not be set. */
export function identityOf(types: TypeRegistry, path: string, text: string): Identity {
  assertPropertiesInPlace(path, text);
  const { properties } = readFrontmatter(path, text);
  const textOf = (key: string): string | null => {
    const value = properties[spellingOf(properties, key)];
    return typeof value === "string" || typeof value === "number"
      ? String(value).trim() || null
      : null;
  };
  const choiceOf = <Choice extends string>(
    key: string,
    choices: readonly Choice[],
  ): Choice | null =>
    choices.find((choice) => choice.toLowerCase() === textOf(key)?.toLowerCase()) ?? null;

  // `uid`, `type` and `status` are common words: they are an earlier plugin's only together.
  const formerId = textOf("cruid") ?? textOf("uid");
  const formerType = formerId === null ? null : choiceOf("type", BUILT_IN_TYPES);
  const former = formerType && { id: formerId, state: choiceOf("status", NODE_STATES) };
  const hasBody = /\S/.test(bodyOf(text).replace(/^\s*# .*/, ""));
  return {
    nodeId: textOf("nodeId") ?? former?.id ?? null,
    nodeType: types.find(textOf("nodeType") ?? "")?.id ?? formerType,
    nodeState: choiceOf("nodeState", NODE_STATES) ?? former?.state ?? (hasBody ? "Draft" : "Stub"),
  };
}
