import { duplicates as en } from "../../i18n/en/duplicates";
import { duplicates as zh } from "../../i18n/zh/duplicates";
import type { Vocabulary } from "../../i18n/vocabulary";
import { useWorkbench } from "../workbench";

export const messagesFor = ({ language }: Vocabulary): typeof en => ({ en, zh })[language];

export const useMessages = (): typeof en => messagesFor(useWorkbench().words);
