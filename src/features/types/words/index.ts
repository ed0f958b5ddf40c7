import { translated } from "../../../core/ports/language";
import { en } from "./en";
import { zh } from "./zh";

export const typeWords = translated({ en, zh });
