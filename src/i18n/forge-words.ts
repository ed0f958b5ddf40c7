import { own } from "../forge/contract";
import type { SavedWorkflow } from "../forge/workflow-library";
import { forge as en } from "./en/forge";
import type { Vocabulary } from "./vocabulary";
import { forge as zh } from "./zh/forge";

export type ForgeWords = typeof en;

export const forgeWords = ({ language }: Vocabulary): ForgeWords => ({ en, zh })[language];

export const workflowName = ({ id }: Pick<SavedWorkflow, "id">, words: ForgeWords): string =>
  own(words.shipped, id) ?? id;
