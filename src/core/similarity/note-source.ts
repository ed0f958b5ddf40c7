import { withoutCitations } from "../notes/citation-footnotes";
import { bodyStartOf, readFrontmatter, spellingOf } from "../notes/frontmatter";
import { silenceMarksIn } from "../notes/headings/used-words";
import { aliasesOf } from "../notes/node";
import { withoutVerification } from "../notes/verification-section";
import { unlessProblem } from "../ports/problem";
import type { Properties } from "../ports/vault";
import { withoutFileQuirks } from "./hashes";
import { linkKeysIn } from "./link-keys";

/** The parts of a note that matching reads. They are taken out here, so that the worker needs no parser. */
export interface NoteSource {
  readonly nodeId: string;
  readonly title: string;
  readonly aliases: readonly string[];
  readonly summaries: readonly string[];
  readonly hasDefinition: boolean;
  /** The values of the properties that may tell of its subject, such as an author or a client, in the order of their keys. */
  readonly values: readonly string[];
  /** The keys of the links among its properties. */
  readonly propertyLinks: readonly number[];
  /** Below the properties, with LF line ends and without fact checks or the words quoted from other notes. */
  readonly markdown: string;
}

const SUMMARY_KEYS = ["definition", "summary", "description"];
/** Properties that file a note, and differ between its copies. */
const FILING_KEY = /^(?:tags?|alias|css|title|status|type|node|creat|modif|updat|(?:uu?|gu)?id$)/i;
/** As `note_id` and `noteId`, and not `paid`. */
const ID_KEY = /[ _-]id$|I[dD]$/;

export function sourceOf(path: string, fileText: string): NoteSource {
  const text = withoutCitations(withoutVerification(withoutFileQuirks(fileText)));
  const properties = propertiesOf(path, text);
  const textOf = (key: string): string => {
    const value = properties[spellingOf(properties, key)];
    return typeof value === "string" ? value : "";
  };
  const bodyStart = bodyStartOf(text);
  return {
    nodeId: textOf("nodeId"),
    title: textOf("title"),
    aliases: aliasesOf(properties),
    summaries: SUMMARY_KEYS.map(textOf),
    hasDefinition: textOf("definition") !== "",
    values: Object.entries(properties)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([key, value]) => (FILING_KEY.test(key) || ID_KEY.test(key) ? [] : value))
      .filter((value) => ["string", "number", "boolean"].includes(typeof value))
      .map(String),
    propertyLinks: linkKeysIn(text.slice(0, bodyStart)),
    // Short notes from one source would otherwise be alike in what they lack.
    markdown: silenceMarksIn(text).reduce(
      (body, mark) => body.replaceAll(mark, ""),
      text.slice(bodyStart),
    ),
  };
}

/** As in Obsidian, a note whose properties are broken has none, and is still a note. */
function propertiesOf(path: string, text: string): Properties {
  return unlessProblem(() => readFrontmatter(path, text).properties, {});
}
