import { findFrontmatter } from "../../notes/frontmatter";
import type { LinkResolver } from "../../notes/link-resolver";
import { scanLinks, type Link } from "../../notes/links";
import { findNodes } from "../../notes/markdown";
import { ProblemError } from "../../ports/problem";
import { applySplices, retarget, targetFor, type Retargeting, type Splice } from "./link-text";

/** A file's path before and after. They differ only for a note that moves. */
export type Move = Retargeting["from"];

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

/** How new text is written in a plain or block scalar, in single quotes and in double quotes. */
const YAML_QUOTINGS: readonly ((text: string) => string)[] = [
  (text) => text,
  (text) => text.replaceAll("'", "''"),
  (text) => JSON.stringify(text).slice(1, -1),
];

const UNQUOTED_LINK = /(?:^[^\s#][^:\n]*:|^\s*-)[ \t]+\[?(?:\[\[[^[\]\n]+\]\][, \t]*)+/gm;
const CANVAS_STRING = /("(file|text)"\s*:\s*)("[^"\\]*(?:\\.[^"\\]*)*")/g;
const BASE_LINK = /((?:link|hasLink)\(\s*\\?["']+)([^"'\\\n]+)/g;

/** Rewrites the links of one file so that each reaches what it is meant to. No other byte changes. */
export class Relinker {
  constructor(
    private readonly source: Move,
    private readonly redirection: Redirection,
  ) {}

  file(text: string): string {
    if (/\.canvas$/i.test(this.source.was)) return this.canvas(text);
    return /\.base$/i.test(this.source.was)
      ? this.base(text)
      : this.unquotedProperties(this.markdown(text));
  }

  private markdown(text: string): string {
    let tables: readonly Readonly<{ from: number; to: number }>[] | undefined;
    const splices = scanLinks(text).flatMap((link) => {
      const target = this.newTarget(link);
      if (target === null) return [];
      if (link.property !== null) return this.inProperty(text, link, target);
      tables ??= findNodes(text, ["Table"]);
      const inTable = tables.some(({ from, to }) => from <= link.start && link.end <= to);
      const changes = retarget(text, link, target, { inTable, quote: (plain) => plain });
      const rewritten = applySplices(text.slice(0, link.end), changes).slice(link.start);
      return scanLinks(rewritten)[0]?.target === target ? changes : this.refuse(link.target);
    });
    return applySplices(text, splices);
  }

  /** The scalar's style is found by trying each and reading the properties back. */
  private inProperty(text: string, link: Link, target: string): Splice[] {
    const properties = text.slice(0, findFrontmatter(text)?.bodyStart);
    const works = (splices: readonly Splice[]): boolean =>
      scanLinks(applySplices(properties, splices)).some(
        (read) => read.start === link.start && read.target === target,
      );
    const attempts = YAML_QUOTINGS.map((quote) =>
      retarget(text, link, target, { inTable: false, quote }),
    );
    return attempts.find(works) ?? this.refuse(link.target);
  }

  /** `up: [[Old]]` is a nested list to YAML and no link to Obsidian, but people and plugins read it as one. */
  private unquotedProperties(text: string): string {
    const { yamlStart = 0, yamlEnd = 0 } = findFrontmatter(text) ?? {};
    const yaml = text.slice(yamlStart, yamlEnd).replace(UNQUOTED_LINK, (value) =>
      value.replace(/\[\[([^[\]|#]+)/g, (whole, name: string) => {
        const target = this.newTarget({ target: name.trim() });
        return target === null || /[,:[\]{}]|^[^\p{L}\p{N}]/u.test(target) ? whole : `[[${target}`;
      }),
    );
    return text.slice(0, yamlStart) + yaml + text.slice(yamlEnd);
  }

  private canvas(json: string): string {
    return json.replace(
      CANVAS_STRING,
      (whole, key: string, kind: string, literal: string, offset: number) => {
        const value = JSON.parse(literal) as string;
        const changed =
          kind === "text"
            ? this.markdown(value)
            : this.cardFile(value, json.slice(offset + whole.length));
        return changed === value ? whole : key + JSON.stringify(changed);
      },
    );
  }

  /** A card names its file by the exact path, with any `subpath` next. */
  private cardFile(path: string, rest: string): string {
    const { before, destination } = this.redirection;
    const subpath = /^\s*,\s*"subpath"\s*:\s*"([^"]*)"/.exec(rest)?.[1] ?? "";
    const reached = before.resolve(`/${path}`, this.source.was);
    const meant =
      reached === null ? null : destination(reached, { subpath, isEmbed: true }, this.source);
    return meant === null || meant === reached ? path : meant;
  }

  private base(yaml: string): string {
    return yaml.replace(BASE_LINK, (whole, call: string, name: string) => {
      const target = this.newTarget({ target: name });
      if (target === null) return whole;
      return /["'\\]/.test(target) ? this.refuse(name) : call + target;
    });
  }

  /** Null when the link may stay as it is. */
  private newTarget({
    target,
    subpath = "",
    isEmbed = false,
    syntax = "wikilink",
  }: Partial<Link> & Pick<Link, "target">): string | null {
    const { source: from } = this;
    const { before, after, destination } = this.redirection;
    const was = target === "" ? null : before.resolve(target, from.was);
    if (was === null) return null;
    const is = destination(was, { subpath, isEmbed }, from);
    if (after.resolve(target, from.is) === is) return null;
    return (
      targetFor({ target, syntax }, { from, to: { was, is }, resolver: after }) ??
      this.refuse(target)
    );
  }

  private refuse(link: string): never {
    throw new ProblemError({ code: "link-not-redirectable", path: this.source.was, link });
  }
}
