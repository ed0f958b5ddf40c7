import { posix } from "node:path";

// A second reading of Obsidian's links that shares no code with the product, to judge it by.

const LINK =
  /!?\[\[([^[\n](?:(?!\[\[|\]\])[^\n])*)\]\]|\]\((<[^>\n]+>|(?:[^\s()]|\([^\s()]*\))+)(?=\)| ["'])/g;
/** Indented lines after an ordinary paragraph, as opposed to a list item or a footnote. */
const INDENTED_CODE = /^([^-*+\d>[\s].*(?:\r?\n){2})((?: {4}.*\r?\n)+)/gm;
const CODE =
  /^[ \t>]*(`{3,}|~{3,})[^`\n]*\n[^]*?(?:^[ \t>]*\1[`~]*[ \t\r]*$|$(?![^]))|``[^\n]+?``|`[^`\n]+`|<!--[^]*?-->/gm;

export interface FoundLink {
  source: string;
  target: string;
  subpath: string;
  /** What a reader sees. Null where the link's source does not decide that. */
  shown: string | null;
}

/** A file as its links, and the text between them. */
export type Reading = { between: string[]; links: FoundLink[] };

function decoded(destination: string) {
  try {
    return decodeURI(destination.replace(/^<|>$/g, ""));
  } catch {
    return destination;
  }
}

export function readMarkdown(text: string): Reading {
  const prose = text
    .replace(CODE, (code) => " ".repeat(code.length))
    .replace(INDENTED_CODE, (_, paragraph, code) => paragraph + " ".repeat(code.length));
  const reading: Reading = { between: [], links: [] };
  let position = 0;
  for (const { 0: source, 1: inner, 2: destination, index } of prose.matchAll(LINK)) {
    const [place, ...display] = inner?.split(/\\?\|/) ?? [decoded(destination)];
    const [target, ...parts] = place.split("#").map((part) => part.trim());
    const ownText = display.length > 0 ? display.join("|") : [target, ...parts].join(" > ");
    const shown = inner && !source.startsWith("!") ? ownText : null;
    reading.between.push(text.slice(position, index));
    position = index + source.length;
    reading.links.push({
      source: text.slice(index, position),
      target,
      subpath: parts.join("#"),
      shown,
    });
  }
  reading.between.push(text.slice(position));
  return reading;
}

function readCanvas(json: string): Reading {
  const layout = json.replace(/"(file|text)":\s*"(?:[^"\\]|\\.)*"/g, "$1");
  const cards = (JSON.parse(json).nodes ?? []).map(({ file, text = "" }) =>
    file
      ? { between: [], links: [{ source: file, target: `/${file}`, subpath: "", shown: null }] }
      : readMarkdown(text),
  );
  return {
    between: [layout, ...cards.flatMap(({ between }) => between)],
    links: cards.flatMap(({ links }) => links),
  };
}

export const readLinks = (path: string, text: string): Reading =>
  path.endsWith(".canvas") ? readCanvas(text) : readMarkdown(text);

/** Resolves a link as Obsidian has been measured to. */
export function resolverFor(paths: string[]) {
  const fold = (path: string) => path.normalize().toLowerCase();
  const byName = new Map<string, string[]>();
  for (const path of [...paths].sort().sort((a, b) => a.length - b.length)) {
    const name = fold(posix.basename(path));
    byName.set(name, [...(byName.get(name) ?? []), path]);
  }
  const find = (target: string, source: string) => {
    const namesakes = byName.get(fold(posix.basename(target)));
    if (!namesakes) return undefined;
    const at = (wanted: string) => namesakes.find((path) => fold(path) === fold(wanted));
    const beside = at(posix.join(posix.dirname(source), target));
    if (/^\.\.?\//.test(target)) return beside;
    if (target.startsWith("/")) return at(target.slice(1));
    return (
      at(target) ?? beside ?? namesakes.find((path) => fold(path).endsWith(fold(`/${target}`)))
    );
  };
  return (target: string, source: string) => find(target, source) ?? find(`${target}.md`, source);
}
