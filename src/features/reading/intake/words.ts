import { translated } from "../../../core/ports/language";
import { intakeEn } from "./words-en";
import { intakeZh } from "./words-zh";

export const intakeWords = translated({ en: intakeEn.intake, zh: intakeZh.intake });
