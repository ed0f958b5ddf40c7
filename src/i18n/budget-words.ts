import { budget as en } from "./en/budget";
import type { Vocabulary } from "./vocabulary";
import { budget as zh } from "./zh/budget";

export type BudgetWords = typeof en;

export const budgetWords = ({ language }: Vocabulary): BudgetWords => ({ en, zh })[language];
