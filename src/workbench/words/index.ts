import { translated, type Translated } from "../../core/ports/language";
import { useWorkbench } from "../workbench";
import { editor as englishEditor } from "./en/editor";
import { sidebar as englishSidebar } from "./en/sidebar";
import { editor as chineseEditor } from "./zh/editor";
import { sidebar as chineseSidebar } from "./zh/sidebar";

/** The words of the badge, the notices and the review. */
export const editorWords = translated({ en: englishEditor, zh: chineseEditor });

export const sidebarWords = translated({ en: englishSidebar, zh: chineseSidebar });

export const useWords = <Words>(wordsOf: Translated<Words>): Words => wordsOf(useWorkbench().words);
