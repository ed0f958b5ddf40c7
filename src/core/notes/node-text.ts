import { ProblemError } from "../ports/problem";
import { readFrontmatter } from "./frontmatter";
import { readNode, type NodeMeta } from "./node";

/** The node that a note's text declares. Null for an ordinary note, and for one that is out of shape. */
export function nodeInText(path: string, text: string): NodeMeta | null {
  try {
    return readNode(readFrontmatter(path, text).properties);
  } catch (error) {
    if (error instanceof ProblemError) return null;
    throw error;
  }
}
