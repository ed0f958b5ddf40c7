// Types for the module that `npm run generate` compiles from docs/schemas/node_schemas.json.
import type { DefinedError } from "ajv";

export interface Validator {
  (value: unknown): boolean;
  /** The faults found by the latest call. */
  readonly errors?: readonly DefinedError[] | null;
}

export const Domain: Validator;
export const Issue: Validator;
export const Theory: Validator;
export const Entity: Validator;
export const Mechanism: Validator;
export const metadata: Validator;
