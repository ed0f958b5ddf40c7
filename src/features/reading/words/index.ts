import { translated } from "../../../core/ports/language";
import { intakeEn } from "../intake/words-en";
import { intakeZh } from "../intake/words-zh";

export const readingWords = translated({ en: intakeEn, zh: intakeZh });
