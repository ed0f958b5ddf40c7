import { unlessProblem } from "../../ports/problem";
import type { Properties } from "../../ports/vault";
import { findFrontmatter, intendedProperties } from "../frontmatter";
import { strayProperties } from "../stray-properties";

/** Makes a note a type, in whatever folder. Holds the type's name. */
export const TYPE_PROPERTY = "razorType";

/** Makes a note the home of the types' headings in one language. It is guarded as a type note is. */
export const HEADINGS_PROPERTY = "razorHeadings";

const PROPERTIES = [TYPE_PROPERTY, HEADINGS_PROPERTY];
const MARK = new RegExp(`(?:${PROPERTIES.join("|")})["']? *:`, "i");

export const marksType = (properties: Properties): boolean =>
  Object.keys(properties).some((key) =>
    PROPERTIES.some((mark) => key.toLowerCase() === mark.toLowerCase()),
  );

function yamlOf(text: string): string {
  const block = findFrontmatter(text);
  return block ? text.slice(0, block.yamlEnd) : (strayProperties(text) ?? "");
}

/** The same from a note's text, even if its properties are broken or out of place. */
export function isTypeNote(text: string): boolean {
  return (
    MARK.test(yamlOf(text)) && unlessProblem(() => marksType(intendedProperties("", text)), true)
  );
}

/** Whether it is one that holds headings, and defines no type. */
export const isHeadingsNote = (text: string): boolean =>
  isTypeNote(text) && !yamlOf(text).toLowerCase().includes(TYPE_PROPERTY.toLowerCase());
