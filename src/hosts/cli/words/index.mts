import { translated } from "../../../core/ports/language";
import { en } from "./en.mts";
import { zh } from "./zh.mts";

export const hostWords = translated({ en, zh });
