// Types as a prompt names them.
import { isBuiltIn } from "../node-types";
import type { TypeDefinition } from "./definition";

export const describeType = ({ id, meaning }: TypeDefinition): string =>
  [id, meaning.en.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()).replace(/\.$/, "")]
    .filter(Boolean)
    .join(", ");

const OWN_TYPES =
  "The user has added the kinds below, which the examples lack. Where one of them fits, prefer it to the general kinds above.";

export function describeTypes(types: readonly TypeDefinition[]): string {
  const lineOf = (type: TypeDefinition): string =>
    `- ${describeType(type)}.${type.example && ` Example: ${type.example}`}`;
  const general = types.filter(({ id }) => isBuiltIn(id)).map(lineOf);
  const own = types.filter(({ id }) => !isBuiltIn(id)).map(lineOf);
  return [...general, ...(own.length > 0 ? [OWN_TYPES, ...own] : [])].join("\n");
}
