import { readFrontmatter, setProperties, spellingOf } from "../notes/frontmatter";
import { tagsOf } from "../notes/node";
import type { Loss } from "../queue/task-handler";
import type { FileText } from "./links/mentions";

/** A note's identity does not pass to another, and aliases are handled with its name. */
const NOT_CARRIED = new Set(["nodeid", "nodetype", "nodestate", "uid", "cruid", "aliases"]);

const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

/** What the kept note's value becomes. Undefined when the two conflict, or cannot be written exactly. */
function combine(own: unknown, theirs: unknown): string | string[] | undefined {
  if (own === undefined || own === null)
    return typeof theirs === "string" || isTextList(theirs) ? theirs : undefined;
  return isTextList(own) && isTextList(theirs) ? [...new Set([...own, ...theirs])] : undefined;
}

/** Joins lists, and adds the properties that the kept note lacks. Its own values win; the rest is listed. */
export function mergeProperties(
  kept: FileText,
  others: readonly FileText[],
): { text: string; losses: Loss[] } {
  let { text } = kept;
  const losses: Loss[] = [];
  for (const other of others) {
    const { properties: theirs } = readFrontmatter(other.path, other.text);
    for (const [key, value] of Object.entries(theirs)) {
      const { properties: own } = readFrontmatter(kept.path, text);
      const ownValue = own[spellingOf(own, key)];
      const isKnown = value === null || JSON.stringify(value) === JSON.stringify(ownValue);
      if (isKnown || NOT_CARRIED.has(key.toLowerCase())) continue;
      const combined =
        key.toLowerCase() === "tags"
          ? combine(tagsOf(own), tagsOf(theirs))
          : combine(ownValue, value);
      if (combined !== undefined) text = setProperties(kept.path, text, { [key]: combined });
      else
        losses.push({
          kind: "property",
          path: other.path,
          text: `${key}: ${JSON.stringify(value)}`,
        });
    }
  }
  return { text, losses };
}
