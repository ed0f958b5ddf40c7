import { CODE_AND_MATH, findNodes, isTopLevel, type MarkdownNode } from "./markdown";

/** Where the text will stand: as whole blocks, within a line, or between `**` marks. */
type Place = "block" | "line" | "bold";

/** Fences in other languages become `text`: any plugin may claim a language and run it. */
const HIGHLIGHTED_LANGUAGES = new Set(
  `bash c c# c++ clojure cpp cs csharp css csv dart diff elixir erlang fortran go haskell html ini
  java javascript js json jsx julia kotlin latex lisp lua markdown matlab md ocaml perl php
  powershell prolog py python r ruby rust scala scheme sh shell sql swift tex text toml ts tsx
  typescript xml yaml yml`.split(/\s+/),
);

const CONTROLS = /[^\P{Cc}\t\n]|[\p{Cs}\u202A-\u202E\u2066-\u2069\uFEFF]/gu;
/** Stands in for code and math while the prose around them is escaped. */
const HOLE = "\0";
/** Invisible, and not trimmed away: code that begins with it is no Dataview query. */
const WORD_JOINER = "\u2060";
const MAX_PASSES = 6;

const CONTAINER_MARKS = /^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*/;
const HEADING_RULE_OR_FENCE = /^(?:[#=]|~~~|[-*_][-*_ \t]*$)/;
const BARE_ADDRESS = /(?::\/\/|www\.|mailto:|xmpp:)[^\s\0]*\0?/gi;
const TABLE_RULE = /^[ \t>|:]*-[ \t|:-]*$/m;
/** Commands that link, load or style, and marks that another reader would take for Markdown. */
const UNSAFE_TEX =
  /\\(?:href|url|require|style|class|cssId|data|unicode|mmlToken)\b|`|~~~|:\/\/|www\./;
const NOT_A_WEB_ADDRESS = /(?!https?:\/\/[^\s()<>`$\0]*(?:\([^\s()<>`$\0]*\)[^\s()<>`$\0]*)?\))/;

const LIVE_SYNTAX = new RegExp(
  [
    /\\[^\n\0]?/, // An escape, taken whole so that it is not escaped again.
    /<(?![\s=\d])/, // HTML, a comment or an autolink.
    /[`$]/, // Left open, these would pair with a later one.
    /!\[/, // An image or an embed.
    /\[(?![^[\]\n\0]*\]|\[[^[\]\n\0]*\]\])/, // A bracket left open.
    /\]:/, // A link definition.
    new RegExp(`\\]\\(${NOT_A_WEB_ADDRESS.source}`),
    /[ \t]#/, // A tag, or the closing marks of a heading.
    /\b(?:obsidian|file):(?=\/\/)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gi",
);

/**
 * Model text as Markdown that stays text: it forges no section, loads nothing, runs nothing and
 * leaves nothing open. Emphasis, lists, tables, web links, math and ordinary code still render.
 */
export const inertText = (text: string): string =>
  settle(clean(text).split("\n").map(trimEnd).join("\n").trim(), "block");

/** As `inertText`, on one line, for a heading or a list item. */
export const inertLine = (text: string): string => settle(toOneLine(text), "line");

/** As `inertLine`, for text that will be set in bold. Bold marks of its own around it are dropped. */
export const inertBold = (text: string): string =>
  settle(toOneLine(text).replace(/^\*\*([^*\s](?:[^*]*[^*\s])?)\*\*$/, "$1"), "bold");

/** For a property, which Obsidian shows unrendered and a query may render: no escapes to see. */
export const inertProperty = (text: string): string =>
  spaceOut(toOneLine(text)).replace(/`(?= ?\$?=)/g, `\`${WORD_JOINER}`);

const trimEnd = (line: string): string => line.trimEnd();

/** Templater runs `<% %>` wherever it stands, even in code or behind an escape. */
const clean = (text: string): string =>
  text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(CONTROLS, "")
    .replace(/(<|&lt;|&#0*60;|&#x0*3c;)(?=\\?%)/gi, "$1 ");

const toOneLine = (text: string): string => clean(text).replace(/\s+/g, " ").trim();

/** Parts the characters that are live together, where an escape would show or break a formula. */
const spaceOut = (text: string): string =>
  text
    .replace(/<(?=[a-z/!?])|!(?=\[)|%(?=%)/gi, "$& ")
    .replace(new RegExp(`\\]\\(${NOT_A_WEB_ADDRESS.source}`, "g"), "] (");

/** Escaping can change what counts as code, so it is repeated until nothing changes. */
function settle(text: string, place: Place): string {
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = neutralise(current, place);
    if (next === current) return current;
    current = next;
  }
  return escapeProse(current, place);
}

function neutralise(text: string, place: Place): string {
  const mayHoldTable = TABLE_RULE.test(text);
  const kept: string[] = [];
  let prose = "";
  let position = 0;
  for (const node of findNodes(text, CODE_AND_MATH)) {
    const source = text.slice(node.from, node.to);
    const endsEarly =
      (place === "bold" && source.includes("**")) ||
      (mayHoldTable && node.name === "InlineCode" && /[^\\]\|/.test(source));
    const safe = endsEarly ? null : safeForm(node, source, place);
    if (safe === null) continue;
    prose += text.slice(position, node.from) + HOLE;
    kept.push(safe);
    position = node.to;
  }
  return escapeProse(prose + text.slice(position), place)
    .split(HOLE)
    .map((part, index) => part + (kept[index] ?? ""))
    .join("");
}

/** Code or math in a form that is safe to keep; null if it must be escaped like prose. */
function safeForm(node: MarkdownNode, source: string, place: Place): string | null {
  switch (node.name) {
    case "InlineCode":
      return source.replaceAll("\n", " ").replace(/^(`+\s*)(?=\$?=)/, `$1${WORD_JOINER}`);
    case "FencedCode":
      return place === "block" ? safeFence(node, source) : null;
    case "InlineMath":
      return UNSAFE_TEX.test(source) ? null : spaceOut(source.replaceAll("\n", " "));
    case "MathBlock":
      if (!isTopLevel(node) || !/^\$\$[^$]+\$\$$/.test(source) || UNSAFE_TEX.test(source)) {
        return null;
      }
      // `{}` is nothing in TeX, and keeps the line from being a heading in any other reader.
      return guardLineStarts(spaceOut(source), "{}").replaceAll("]:", "] :");
    default:
      return null;
  }
}

function safeFence(node: MarkdownNode, source: string): string | null {
  const isClosed = node.getChildren("CodeMark").length === 2;
  if (!isClosed && !isTopLevel(node)) return null;
  const [opening = "", fence = "", info = ""] = /^(`+|~+)(.*)/.exec(source) ?? [];
  const language = info.trim().toLowerCase();
  const label = language === "" || HIGHLIGHTED_LANGUAGES.has(language) ? language : "text";
  const code = source.slice(opening.length).replace(/^([\s>]*)(?=\$?=)/, `$1${WORD_JOINER}`);
  return fence + label + code + (isClosed ? "" : `\n${fence}`);
}

function escapeProse(prose: string, place: Place): string {
  const inline = prose
    .replace(BARE_ADDRESS, partFromCode)
    .replace(/%(?=%)/g, "%\\")
    .replace(LIVE_SYNTAX, escapeToken);
  if (place === "block") return guardLineStarts(inline, "\\");
  const line = inline
    .replace(/^(?:[>#]|~~~|[-+*](?= |$)|[-*_][-*_ ]*$)/, "\\$&")
    .replace(/^(\d{1,9})([.)](?: |$))/, "$1\\$2");
  return place === "bold" ? line.replace(/\\.|\*/g, (t) => (t === "*" ? "\\*" : t)) : line;
}

/** An address would take in the opening mark of code that touches it, and so set the code free. */
const partFromCode = (address: string): string => address.replace(HOLE, ` ${HOLE}`);

/** Entities serve where Markdown parsers disagree about a backslash. */
function escapeToken(token: string): string {
  if (token.endsWith("<")) return "&lt;";
  if (token.endsWith("`")) return "&#96;";
  if (token === "\\") return "\\\\";
  return token.startsWith("\\") ? token : `${token.slice(0, -1)}\\${token.slice(-1)}`;
}

/** Puts the guard before whatever would start a heading, rule or fence, in a quote or list too. */
const guardLineStarts = (text: string, guard: string): string =>
  text.replace(/^.+$/gm, (line) => {
    const marks = CONTAINER_MARKS.exec(line)?.[0] ?? "";
    const rest = line.slice(marks.length);
    return HEADING_RULE_OR_FENCE.test(rest) ? marks + guard + rest : line;
  });
