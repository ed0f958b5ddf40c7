import { wordingOf } from "../../ports/problem";

export const noteProblems = wordingOf({
  "broken-frontmatter": ({ path, line, detail }) =>
    `The properties of ${path} cannot be read at line ${line}: ${detail}. Correct that line, then try again.`,
  "stray-properties": ({ path }) =>
    `Obsidian does not read the properties of ${path}, so nothing was changed. Remove the blank space before the opening "---", check that a line of "---" closes them, then try again. If those lines are ordinary text, put a heading above them.`,
  "entangled-properties": ({ path, keys }) =>
    `Setting ${keys.join(", ")} in ${path} would disturb its other properties, so nothing was changed. Write each property as "name: value" on its own line, without YAML anchors or nested properties, then try again.`,
  "text-has-properties": () =>
    "The new text begins with properties that differ from the note's, and only its body can be replaced. Take them out of the text, and edit them in the note.",
  "text-not-safe": () =>
    "The new text has code, comments or HTML so tangled that it could not be made safe, so nothing was written. Close its fences and comments, or ask again.",
});
