import { folderOf } from "../../ports/vault";
import type { LinkResolver } from "../link-resolver";
import { scanLinks, type Link } from "../links";
import type { FileText } from "../relinking/mentions";

/** As in Obsidian's settings, under Files and links. */
export interface LinkStyle {
  readonly syntax: Link["syntax"];
  readonly format: "shortest" | "relative" | "absolute";
}

/** A bare name for a neighbour is both shortest and relative, and so speaks for neither. */
function formatOf(
  { target }: Link,
  from: string,
  to: string,
  resolver: LinkResolver,
): LinkStyle["format"] | null {
  if (/^\.\.?\//.test(target)) return "relative";
  if (!target.includes("/")) return folderOf(from) === folderOf(to) ? null : "shortest";
  if (folderOf(from) !== "" && resolver.resolve(`./${target}`, from) === to) return "relative";
  return folderOf(from) === "" || resolver.linkTextFor(to).includes("/") ? null : "absolute";
}

/** The first choice wins a tie. */
function commonest<Choice>(choices: readonly [Choice, ...Choice[]], votes: unknown[]): Choice {
  const count = (choice: Choice): number => votes.filter((vote) => vote === choice).length;
  return choices.reduce((best, choice) => (count(choice) > count(best) ? choice : best));
}

/** How these notes mostly link to other notes. With nothing to go by, as Obsidian does by default. */
export function styleUsedIn(notes: readonly FileText[], resolver: LinkResolver): LinkStyle {
  const used = notes.flatMap(({ path, text }) =>
    scanLinks(text).flatMap((link) => {
      const to = link.property === null && !link.isEmbed && resolver.resolve(link.target, path);
      if (!to || to === path) return [];
      return { syntax: link.syntax, format: formatOf(link, path, to, resolver) };
    }),
  );
  const syntaxes = used.map((link) => link.syntax);
  const syntax = commonest<LinkStyle["syntax"]>(["wikilink", "markdown"], syntaxes);
  const formats = used.filter((link) => link.syntax === syntax).map((link) => link.format);
  // Other programs follow a Markdown link only if it is relative.
  const usual = syntax === "markdown" ? "relative" : "shortest";
  return { syntax, format: commonest([usual, "shortest", "relative", "absolute"], formats) };
}
