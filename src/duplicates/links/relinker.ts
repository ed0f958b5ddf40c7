import * as z from "zod";
import { bodyStartOf, findFrontmatter } from "../../notes/frontmatter";
import type { LinkResolver } from "../../notes/link-resolver";
import { scanLinks, type Link } from "../../notes/links";
import { findNodes } from "../../notes/markdown";
import { ProblemError } from "../../ports/problem";
import { FOOTNOTE } from "../footnotes";
import { retarget, targetsFor, type Move } from "./link-text";
import { inJsonString, inYamlValues, scalarsOf } from "./quoted-text";
import { applySplices, coverOf, shifted, type Splice, type Splicer } from "../../notes/splices";

export interface Redirection {
  readonly before: LinkResolver;
  readonly after: LinkResolver;
  /** The file that a link, which reached `path`, is to reach. */
  readonly destination: (
    path: string,
    link: Pick<Link, "subpath" | "isEmbed">,
    source: Move,
  ) => string;
}

type Reference = Pick<Link, "target" | "subpath" | "isEmbed" | "syntax">;

const BRACKETED = /\[\[[^[\]\n]+\]\]/g;
const CANVAS_STRING = /("(file|text)"\s*:\s*)("[^"\\]*(?:\\.[^"\\]*)*")/g;
const BASE_LINK =
  /(\b(?:link|hasLink)\(\s*(["'])(?:\[\[)?)((?:(?!\2|\]\])[^#|\n])+)(#(?:(?!\2)[^\]|\n])*)?/g;

const canvasSchema = z.object({
  nodes: z.array(z.object({ file: z.string().optional(), subpath: z.string().nullish() })),
});

/** Null for a canvas that Obsidian could not open. */
export function cardsOf(canvas: string): z.infer<typeof canvasSchema>["nodes"] | null {
  try {
    return canvasSchema.parse(JSON.parse(canvas.trim())).nodes;
  } catch {
    return null;
  }
}

/** Indentation marks no code in YAML or in a footnote. Filling it keeps every offset. */
const unindented = (text: string): string => text.replace(/^[ \t]/gm, ".");

/** Rewrites the links of one file so that each reaches what it is meant to. No other byte changes. */
export class Relinker {
  constructor(
    private readonly source: Move,
    private readonly redirection: Redirection,
  ) {}

  file(text: string): string {
    if (/\.canvas$/i.test(this.source.was)) return applySplices(text, this.canvas(text));
    if (/\.base$/i.test(this.source.was)) return applySplices(text, this.base(text));
    const { yamlStart = 0, yamlEnd = 0 } = findFrontmatter(text) ?? {};
    const bodyStart = bodyStartOf(text);
    return applySplices(text, [
      ...shifted(this.properties(text.slice(yamlStart, yamlEnd)), yamlStart),
      ...shifted(this.markdown(text.slice(bodyStart)), bodyStart),
    ]);
  }

  private markdown(text: string): Splice[] {
    // The line break keeps a leading rule from being read as the start of properties.
    const links = shifted(scanLinks(`\n${text.replace(FOOTNOTE, unindented)}`), -1);
    let isInTable: ((offset: number) => boolean) | undefined;
    return links.flatMap((link) => {
      const targets = this.newTargets(link);
      if (!targets) return [];
      isInTable ??= coverOf(text, findNodes(text, ["Table"]));
      const source = text.slice(link.start, link.end);
      for (const target of targets) {
        const splices = retarget(source, link, target, isInTable(link.start));
        if (splices) return shifted(splices, link.start);
      }
      return this.refuse(link.target);
    });
  }

  private properties(yaml: string): Splice[] {
    if (!yaml.includes("[")) return [];
    const inValues = this.yaml(yaml, (value) => this.markdown(unindented(value)));
    return [...inValues, ...this.unquotedLinks(yaml)];
  }

  /** `up: [[Old]]` is a nested list to YAML and no link to Obsidian, but people and plugins read it as one. */
  private unquotedLinks(yaml: string): Splice[] {
    const valueStarts = new Set(scalarsOf(yaml)?.map(({ valueStart }) => valueStart));
    const splices = [...yaml.matchAll(BRACKETED)].flatMap(({ 0: source, index }) =>
      valueStarts.has(index + 2) ? shifted(this.markdown(source), index) : [],
    );
    const [first] = splices;
    const breaksYaml = first && !scalarsOf(applySplices(yaml, splices));
    return breaksYaml ? this.refuse(yaml.slice(first.start, first.end)) : splices;
  }

  private yaml(yaml: string, splicer: Splicer): Splice[] {
    return inYamlValues(yaml, splicer, (link) => this.refuse(link));
  }

  private canvas(json: string): Splice[] {
    const cards = cardsOf(json);
    if (!cards) return [];
    const files = new Map(
      cards.map(({ file = "", subpath }) => [file, this.cardFile(file, subpath ?? "")]),
    );
    const inFile: Splicer = (file) => files.get(file) ?? [];
    const inText: Splicer = (text) => this.markdown(text);
    return [...json.matchAll(CANVAS_STRING)].flatMap(
      ({ 1: lead = "", 2: key, 3: literal = "", index }) =>
        shifted(inJsonString(literal, key === "file" ? inFile : inText), index + lead.length),
    );
  }

  /** A card names its file by the whole path, in which `#` is a character like any other. */
  private cardFile(file: string, subpath: string): Splice[] {
    const { before, destination } = this.redirection;
    const was = file.includes("#") ? file : before.resolve(`/${file}`, this.source.was);
    const is = was && destination(was, { subpath, isEmbed: true }, this.source);
    return is && is !== was ? [{ start: 0, end: file.length, text: is.normalize() }] : [];
  }

  private base(yaml: string): Splice[] {
    return this.yaml(yaml, (formula) =>
      [...formula.matchAll(BASE_LINK)].flatMap((match) => {
        const { 1: lead = "", 2: quote = "", 3: target = "", 4: subpath = "" } = match;
        const targets = this.newTargets({ target, subpath, isEmbed: false, syntax: "wikilink" });
        if (!targets) return [];
        const text = targets.find((name) => !name.includes(quote)) ?? this.refuse(target);
        const start = match.index + lead.length;
        return { start, end: start + target.trimEnd().length, text };
      }),
    );
  }

  /** Best first. Null when the link may stay as it is. */
  private newTargets(link: Reference): string[] | null {
    const { source: from } = this;
    const { before, after, destination } = this.redirection;
    const was = before.resolve(link.target, from.was);
    if (was === null) return null;
    const is = destination(was, link, from);
    const mayStay = link.target === "" || after.resolve(link.target, from.is) === is;
    return mayStay ? null : targetsFor(link, { from, to: { was, is }, resolver: after });
  }

  private refuse(link: string): never {
    throw new ProblemError({ code: "link-not-redirectable", path: this.source.was, link });
  }
}
