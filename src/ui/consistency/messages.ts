import { consistencyWords, type ConsistencyWords } from "../../i18n/consistency-words";
import { useWorkbench } from "../workbench";

export const useConsistencyWords = (): ConsistencyWords =>
  consistencyWords(useWorkbench().words.language);
