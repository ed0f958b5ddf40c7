import { editor as english } from "./en/editor";
import type { Vocabulary } from "./vocabulary";
import { editor as chinese } from "./zh/editor";

export type EditorWords = typeof english;

/** The words of the badge, the commands and the dialogs. */
export const editorWords = ({ language }: Vocabulary): EditorWords =>
  ({ en: english, zh: chinese })[language];
