import { promptsOf } from "../../../core/models/prompt";
import factSearch from "./fact-search.json";
import factVerdict from "./fact-verdict.json";

export const PROMPTS = promptsOf({ factVerdict, factSearch });
