import type { Feature } from "../../workbench/feature";
import { link } from "./command";
import { linkTask } from "./link-task";
import { linkWords } from "./words";

/** Links the user's own notes to the notes that they mention. */
export const links = {
  order: 18,
  words: linkWords,
  tasks: [linkTask],
  commands: [link],
} satisfies Feature;
