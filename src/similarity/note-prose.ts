import { bodyStartOf, readFrontmatter, spellingOf, type Properties } from "../notes/frontmatter";
import { noteNameOf, tidyName } from "../notes/names";
import { aliasesOf } from "../notes/node";
import { withoutVerification } from "../notes/verification-section";
import { ProblemError } from "../ports/problem";
import { withoutFileQuirks } from "./content-key";

/** What a note says, without its markup. */
export interface NoteProse {
  /** Its aliases, its `title` property and the title that opens it, where they add to its file name. */
  readonly otherNames: readonly string[];
  /** Its definition, then its lines. Headings are left out, since templates share them, and so is code. */
  readonly lines: readonly string[];
  /** Everything below the properties and the title, with its spacing evened out. */
  readonly body: string;
}

const MAX_OTHER_NAMES = 12;
const MAX_NAME_LENGTH = 200;
/** A note's subject shows in its opening; more would only slow the scan. */
const MAX_PROSE_LENGTH = 20_000;
const MAX_EMBEDDED_LENGTH = 1500;
const SUMMARY_KEYS = ["definition", "summary", "description"];

const TITLE = /^\s*# +(.*)/;
const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const FENCE = /^[\s>]*(`{3,}|~{3,})(?!.*`)/;
/** Embeds, link targets, addresses, HTML, callout and footnote marks, tags, TeX commands and placeholders. */
const MARKUP =
  /!\[\[[^[\]]*\]\]|\[\[[^[\]|]*\||\]\([^()]*\)|https?:\/\/\S+|<\/?[a-z][^<>]*>|\[[!^][^[\]]*\]|(?:^|\s)#[^\s#]+|\\[a-z]+(?:\{[a-z*]{3,}\})?|\{%[^{}]*\}|\{\{[^{}]*\}\}|<%[^<>]*>/gi;

export function proseOf(path: string, fileText: string): NoteProse {
  const text = withoutVerification(withoutFileQuirks(fileText));
  const properties = propertiesOf(path, text);
  const below = text.slice(bodyStartOf(text));
  const [titleLine = "", title = ""] = TITLE.exec(below) ?? [];
  const body = below.slice(titleLine.length);

  const names = [textProperty(properties, "title"), title, ...aliasesOf(properties)]
    .filter((name) => name !== "" && name.length <= MAX_NAME_LENGTH)
    .map(tidyName)
    .filter((name) => name !== "" && name !== noteNameOf(path));
  const summaries = SUMMARY_KEYS.map((key) => textProperty(properties, key));
  return {
    otherNames: [...new Set(names)].slice(0, MAX_OTHER_NAMES),
    lines: proseLines([...summaries, body].join("\n").slice(0, MAX_PROSE_LENGTH)),
    body: body.replace(/\s+/g, " ").trim(),
  };
}

/** What an embedder is given. The folder is no part of it, so moving a note costs nothing. */
export function textToEmbed(path: string, { lines }: NoteProse): string {
  const whole = `${noteNameOf(path)}\n${lines.join("\n")}`;
  return whole.slice(0, MAX_EMBEDDED_LENGTH).replace(/[\uD800-\uDBFF]$/, "");
}

/** As in Obsidian, a note whose properties are broken has none, and is still a note. */
function propertiesOf(path: string, text: string): Properties {
  try {
    return readFrontmatter(path, text).properties;
  } catch (error) {
    if (error instanceof ProblemError) return {};
    throw error;
  }
}

function textProperty(properties: Properties, key: string): string {
  const value = properties[spellingOf(properties, key)];
  return typeof value === "string" ? value : "";
}

function proseLines(markdown: string): string[] {
  const lines: string[] = [];
  let openFence: string | null = null;
  for (const line of markdown.split("\n")) {
    const fence = FENCE.exec(line)?.[1];
    if (openFence !== null) {
      if (fence?.startsWith(openFence)) openFence = null;
    } else if (fence !== undefined) {
      openFence = fence;
    } else if (!HEADING.test(line)) {
      const plain = line.replace(MARKUP, " ").replace(/[[\]*`]/g, "");
      if (/[\p{L}\p{N}]/u.test(plain)) lines.push(plain.trim());
    }
  }
  return lines;
}
