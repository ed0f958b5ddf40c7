import { budget as en } from "../core/words/en/budget";
import type { Vocabulary } from "../core/words/vocabulary";
import { budget as zh } from "../core/words/zh/budget";

export type BudgetWords = typeof en;

export const budgetWords = ({ language }: Vocabulary): BudgetWords => ({ en, zh })[language];
