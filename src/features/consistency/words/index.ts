import { translated } from "../../../core/ports/language";
import { en } from "./en";
import { zh } from "./zh";

export const consistencyWords = translated({ en, zh });
