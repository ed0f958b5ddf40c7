import { translated } from "../../../core/ports/language";
import { en } from "./en";
import { zh } from "./zh";

export const readingWords = translated({ en, zh });
