import { consistencyWords, type ConsistencyWords } from "../words/index";
import { useWorkbench } from "../../../workbench/workbench";

export const useConsistencyWords = (): ConsistencyWords =>
  consistencyWords(useWorkbench().words.language);
