import source from "../../../../docs/schemas/node_schemas.json";
import { BUILT_IN_TYPES, type BuiltInType } from "../node-types";
import { isCalled, type NodeSchema, type TypeDefinition } from "./definition";

const published = source as unknown as {
  types: Record<BuiltInType, Omit<TypeDefinition, "id" | "note" | "folder">>;
  metadata: NodeSchema;
};

export const builtInType = (id: BuiltInType): TypeDefinition => ({
  ...published.types[id],
  id,
  note: null,
  folder: null,
});

export const builtInTypes = (): TypeDefinition[] => BUILT_IN_TYPES.map(builtInType);

export const builtInNamed = (name: string): TypeDefinition | undefined =>
  builtInTypes().find((type) => isCalled(type, name));

/** The properties that a model writes for a note of any type. */
export const METADATA: NodeSchema = published.metadata;
