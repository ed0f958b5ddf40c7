import { translated } from "../../../core/ports/language";
import { en } from "./en";
import { zh } from "./zh";

export const linkWords = translated({ en, zh });
