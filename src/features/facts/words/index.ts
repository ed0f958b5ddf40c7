import { translated } from "../../../core/ports/language";
import { en } from "./en";
import { zh } from "./zh";

export const factWords = translated({ en, zh });
