import { BUILT_IN_TYPES, isBuiltIn, type NodeType } from "../../core/notes/node-types";
import { fieldsOf } from "../../core/notes/types/definition";
import type { TypeEntry, TypeRegistry } from "../../core/notes/types/registry";
import type { Language } from "../../core/ports/language";
import type { Problem } from "../../core/ports/problem";
import { SHIPPED_TYPES, type ShippedType } from "./type-texts";

/** A type as the user is shown it. */
export interface ListedType {
  readonly name: NodeType;
  /** Null for a built-in type with no copy. */
  readonly path: string | null;
  readonly meaning: string;
  /** Their headings. */
  readonly sections: readonly string[];
  readonly isBuiltIn: boolean;
  /** False for a type note that waits for the user's word. */
  readonly isConfirmed: boolean;
  readonly fault: Problem | null;
}

type Source = Pick<TypeEntry, "id" | "type" | "fault" | "isConfirmed"> & Partial<TypeEntry>;

/** The built-in types, each with any note that claims it, and then the user's own. */
export function listTypes(types: TypeRegistry, language: Language): ListedType[] {
  const builtIn = BUILT_IN_TYPES.flatMap((id): Source[] => {
    const [type, copies] = [types.find(id), types.entries.filter((entry) => entry.id === id)];
    const stands = type && !copies.some(({ isConfirmed }) => isConfirmed);
    return stands ? [{ id, type, fault: null, isConfirmed: true }, ...copies] : copies;
  });
  const own = types.entries.filter(({ id }) => !isBuiltIn(id));
  return [...builtIn, ...own].map(({ id, note, type, fault, isConfirmed }) => ({
    name: id,
    path: note?.path ?? null,
    meaning: type?.meaning[language] ?? "",
    sections: type ? fieldsOf(type).map(({ heading }) => heading[language]) : [],
    isBuiltIn: isBuiltIn(id),
    isConfirmed,
    fault,
  }));
}

export const shippedToAdd = (types: TypeRegistry): ShippedType[] =>
  SHIPPED_TYPES.filter((id) => !types.entryOf(id));
