import { duplicates as en } from "../words/en";
import { duplicates as zh } from "../words/zh";
import type { Vocabulary } from "../../../core/words/vocabulary";
import { useWorkbench } from "../../../workbench/workbench";

export const messagesFor = ({ language }: Vocabulary): typeof en => ({ en, zh })[language];

export const useMessages = (): typeof en => messagesFor(useWorkbench().words);
