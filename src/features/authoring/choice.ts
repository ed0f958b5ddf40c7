import { nameKey } from "../../core/notes/names";
import type { NodeType } from "../../core/notes/node-types";
import { joinAliases, splitAliases } from "./naming";
import { isNameOf, likeliestType, type Concept } from "./normalization-task";

/** The model's answer, and what the user has made of it. What they have left alone is null. */
export type ConceptChoice = Readonly<{
  concept: Concept;
  name: string;
  nodeType: NodeType | null;
  aliases: string | null;
}>;

export const isRenamed = ({ concept, name }: ConceptChoice): boolean => !isNameOf(concept, name);

export const typeOf = (choice: ConceptChoice): NodeType | null =>
  choice.nodeType ?? (isRenamed(choice) ? null : likeliestType(choice.concept));

export const aliasLineOf = (choice: ConceptChoice): string =>
  choice.aliases ?? (isRenamed(choice) ? "" : joinAliases(choice.concept.aliases));

/** Of an edited line of aliases, only those that the user added outlast the model's name. */
export function withName(choice: ConceptChoice, name: string): ConceptChoice {
  const next = { ...choice, name };
  if (choice.aliases === null || isRenamed(choice) || !isRenamed(next)) return next;
  const given = choice.concept.aliases.map(nameKey);
  const own = splitAliases(choice.aliases).filter((alias) => !given.includes(nameKey(alias)));
  return { ...next, aliases: own.length > 0 ? joinAliases(own) : null };
}
