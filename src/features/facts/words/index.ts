import { facts as en } from "./en";
import type { Vocabulary } from "../../../core/words/vocabulary";
import { facts as zh } from "./zh";

export const factWords = ({ language }: Vocabulary): typeof en => ({ en, zh })[language];
