import { privacy as en } from "../core/words/en/privacy";
import type { Vocabulary } from "../core/words/vocabulary";
import { privacy as zh } from "../core/words/zh/privacy";

export const privacyWords = ({ language }: Vocabulary): typeof en => ({ en, zh })[language];
