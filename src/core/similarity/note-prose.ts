import { noteNameOf, tidyName } from "../notes/names";
import type { NoteSource } from "./note-source";

/** What a note says, without its markup. */
export interface NoteProse extends Pick<NoteSource, "hasDefinition" | "values"> {
  /** Its aliases, its `title` property and the title that opens it, where they add to its file name. */
  readonly otherNames: readonly string[];
  /** Its definition, then its lines. Headings are left out, since templates share them, and so is code. */
  readonly lines: readonly string[];
  readonly headings: readonly string[];
  /** Those of its lines that have a checkbox. */
  readonly tasks: ReadonlySet<string>;
  readonly hasCode: boolean;
  /** Everything below the properties and the title, with its spacing evened out. */
  readonly body: string;
  /** All that a template may have a blank in: its titles, the values of its properties and its body. */
  readonly whole: string;
}

const MAX_OTHER_NAMES = 12;
const MAX_NAME_LENGTH = 200;
/** A note's subject shows in its opening; more would only slow the scan. */
const MAX_PROSE_LENGTH = 20_000;
const MAX_EMBEDDED_LENGTH = 1500;

const TITLE = /^\s*# +(.*)/;
const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const TASK = /^[\s>]*(?:[-+*]|\d+[.)]) +\[.\] /;
const FENCE = /^[\s>]*(`{3,}|~{3,})(?!.*`)/;
/** Embeds, link targets, addresses, HTML, callout and footnote marks, tags, TeX commands and placeholders. */
const MARKUP =
  /!\[\[[^[\]]*\]\]|\[\[[^[\]|]*\||\]\([^()]*\)|https?:\/\/\S+|<\/?[a-z][^<>]*>|\[[!^][^[\]]*\]|(?:^|\s)#[^\s#]+|\\[a-z]+(?:\{[a-z*]{3,}\})?|\{%[^{}]*\}|\{\{[^{}]*\}\}|<%[^<>]*>/gi;

export function proseOf(path: string, source: NoteSource): NoteProse {
  const { aliases, summaries, markdown, hasDefinition, values } = source;
  const [titleLine = "", title = ""] = TITLE.exec(markdown) ?? [];
  const body = markdown.slice(titleLine.length);

  const names = [source.title, title, ...aliases]
    .filter((name) => name !== "" && name.length <= MAX_NAME_LENGTH)
    .map(tidyName)
    .filter((name) => name !== "" && name !== noteNameOf(path));
  const titles = [source.title, title].filter((name) => names.includes(tidyName(name)));
  return {
    hasDefinition,
    values,
    otherNames: [...new Set(names)].slice(0, MAX_OTHER_NAMES),
    ...sortLines([...summaries, body].join("\n").slice(0, MAX_PROSE_LENGTH)),
    body: body.replace(/\s+/g, " ").trim(),
    whole: [...titles, ...values, body].join("\n"),
  };
}

/** What an embedder is given. The folder is no part of it, so moving a note costs nothing. */
export function textToEmbed(path: string, { lines }: NoteProse): string {
  const whole = `${noteNameOf(path)}\n${lines.join("\n")}`;
  return whole.slice(0, MAX_EMBEDDED_LENGTH).replace(/[\uD800-\uDBFF]$/, "");
}

function sortLines(markdown: string): Pick<NoteProse, "lines" | "headings" | "tasks" | "hasCode"> {
  const lines: string[] = [];
  const headings: string[] = [];
  const tasks = new Set<string>();
  let hasCode = false;
  let openFence: string | null = null;
  for (const line of markdown.split("\n")) {
    const fence = FENCE.exec(line)?.[1];
    if (openFence !== null) {
      if (fence?.startsWith(openFence)) openFence = null;
      else hasCode = true;
    } else if (fence !== undefined) {
      openFence = fence;
    } else if (HEADING.test(line)) {
      headings.push(line);
    } else {
      const plain = line.replace(MARKUP, " ").replace(/[[\]*`]/g, "");
      if (/[\p{L}\p{N}]/u.test(plain)) lines.push(plain.trim());
      if (TASK.test(line)) tasks.add(plain.trim());
    }
  }
  return { lines, headings, tasks, hasCode };
}
