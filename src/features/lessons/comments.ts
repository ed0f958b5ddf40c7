import { bodyStartOf } from "../../core/notes/frontmatter";
import { findNodes } from "../../core/notes/markdown";
import { isRecord } from "../../core/ports/json";
import { LIMITS } from "../../core/ports/limits";
import { messageOf, type Problem } from "../../core/ports/problem";
import { contentSchema, type CandidateContent } from "./candidate";

export type Malformed = Problem<"candidate-malformed">;

export interface Comments {
  readonly found: Readonly<{ content: CandidateContent; line: number }>[];
  readonly malformed: Malformed[];
}

const OPENING = /<!--\s{0,20}EXP-CANDIDATE\b/gi;
const CODE = ["FencedCode", "CodeBlock", "InlineCode"];

/** What the template command types. */
export const COMMENT_TEMPLATE = `<!-- EXP-CANDIDATE ${JSON.stringify(
  {
    stage: "work",
    trigger: "",
    decision: "",
    alternatives: [],
    signal: "",
    solution: "",
    verify: "",
    pointers: [],
  },
  null,
  2,
)} -->`;

type Fault = Pick<Malformed, "fault" | "detail">;

function read(source: string): CandidateContent | Fault {
  if (source.length > LIMITS.typedCharacters)
    return { fault: "too-long", detail: String(LIMITS.typedCharacters) };
  let value: unknown;
  try {
    // In a quote or a callout, each line begins with its marks. No line of JSON does.
    value = JSON.parse(source.replace(/^[ \t>]+/gm, "").trim());
  } catch (error) {
    return { fault: "json", detail: messageOf(error) };
  }
  const fields = isRecord(value) ? Object.entries(value) : [];
  const { data, error } = contentSchema.safeParse(
    Object.fromEntries(fields.map(([name, field]) => [name.toLowerCase(), field])),
  );
  return data ?? { fault: "field", detail: String(error.issues[0]?.path[0]) };
}

/** The offsets of the openings that are not examples in code. */
function openingsIn(text: string): Readonly<{ start: number; end: number }>[] {
  const bodyStart = bodyStartOf(text);
  const body = text.slice(bodyStart);
  const matches = [...body.matchAll(OPENING)];
  const code = matches.length > 0 ? findNodes(body, CODE) : [];
  let next = 0;
  return matches.flatMap(({ index, 0: opening }) => {
    while ((code[next]?.to ?? Infinity) <= index) next++;
    if ((code[next]?.from ?? Infinity) <= index) return [];
    return { start: bodyStart + index, end: bodyStart + index + opening.length };
  });
}

/** A note's candidate comments. Lines count from 1. */
export function readComments(path: string, text: string): Comments {
  const comments: Comments = { found: [], malformed: [] };
  const openings = openingsIn(text);
  let line = 1;
  openings.forEach(({ start, end }, position) => {
    line += text.slice(openings[position - 1]?.start ?? 0, start).split("\n").length - 1;
    const rest = text.slice(end, openings[position + 1]?.start);
    const close = rest.indexOf("-->");
    const result =
      close === -1 ? ({ fault: "unclosed", detail: "" } as const) : read(rest.slice(0, close));
    if ("fault" in result)
      comments.malformed.push({ code: "candidate-malformed", path, line, ...result });
    else comments.found.push({ content: result, line });
  });
  return comments;
}
