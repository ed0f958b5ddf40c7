import { own } from "../contract";
import type { SavedWorkflow } from "../workflow-library";
import { forge as en } from "./en";
import type { Vocabulary } from "../../../core/words/vocabulary";
import { forge as zh } from "./zh";

export type ForgeWords = typeof en;

export const forgeWords = ({ language }: Vocabulary): ForgeWords => ({ en, zh })[language];

export const workflowName = ({ id }: Pick<SavedWorkflow, "id">, words: ForgeWords): string =>
  own(words.shipped, id) ?? id;
