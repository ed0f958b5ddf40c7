import { privacy as en } from "./en/privacy";
import type { Vocabulary } from "./vocabulary";
import { privacy as zh } from "./zh/privacy";

export const privacyWords = ({ language }: Vocabulary): typeof en => ({ en, zh })[language];
