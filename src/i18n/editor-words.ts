import { editor as english } from "../workbench/words/en/editor";
import type { Vocabulary } from "../core/words/vocabulary";
import { editor as chinese } from "../workbench/words/zh/editor";

export type EditorWords = typeof english;

/** The words of the badge, the commands and the dialogs. */
export const editorWords = ({ language }: Vocabulary): EditorWords =>
  ({ en: english, zh: chinese })[language];
