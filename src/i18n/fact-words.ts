import { facts as en } from "./en/facts";
import type { Vocabulary } from "./vocabulary";
import { facts as zh } from "./zh/facts";

export const factWords = ({ language }: Vocabulary): typeof en => ({ en, zh })[language];
