import { createPatch } from "diff";
import type { FileEdit } from "../ports/vault";

export const diffOf = (edits: readonly FileEdit[]): string =>
  edits.map(({ path, before, after }) => createPatch(path, before ?? "", after ?? "")).join("");
