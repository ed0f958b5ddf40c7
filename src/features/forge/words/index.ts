import { translated } from "../../../core/ports/language";
import { own } from "../contract";
import type { SavedWorkflow } from "../workflow-library";
import { en } from "./en";
import { zh } from "./zh";

export type ForgeWords = typeof en;

export const forgeWords = translated({ en, zh });

export const workflowName = ({ id }: Pick<SavedWorkflow, "id">, words: ForgeWords): string =>
  own(words.shipped, id) ?? id;
