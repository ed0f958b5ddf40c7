import { unlessProblem } from "../../ports/problem";
import type { Properties } from "../../ports/vault";
import { findFrontmatter, intendedProperties } from "../frontmatter";
import { strayProperties } from "../stray-properties";

/** Makes a note a type, in whatever folder. Holds the type's name. */
export const TYPE_PROPERTY = "razorType";

const MARK = new RegExp(`${TYPE_PROPERTY}["']? *:`, "i");

export const marksType = (properties: Properties): boolean =>
  Object.keys(properties).some((key) => key.toLowerCase() === TYPE_PROPERTY.toLowerCase());

/** The same from a note's text, even if its properties are broken or out of place. */
export function isTypeNote(text: string): boolean {
  const block = findFrontmatter(text);
  const yaml = block ? text.slice(0, block.yamlEnd) : (strayProperties(text) ?? "");
  return MARK.test(yaml) && unlessProblem(() => marksType(intendedProperties("", text)), true);
}
