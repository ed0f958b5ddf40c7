import { promptsOf } from "../../../core/models/prompt";
import extension from "./extension.json";
import comparison from "./reading-comparison.json";
import reading from "./reading.json";

export const PROMPTS = promptsOf({ reading, "reading-comparison": comparison, extension });
