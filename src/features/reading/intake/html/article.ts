import { Readability } from "@mozilla/readability";
import type { HtmlTools } from "../../../../core/ports/html";
import { isBlock, partsIn, textIn, type PageContent, type PagePart } from "./parts";

/** Readability cannot pause, so it is shown no more paragraphs than it can judge within a frame or two. */
const SAMPLED = 60;
const PARAGRAPH = { shortest: 25, longest: 300 };

const FURNITURE =
  /(?:^|[\s_-])(?:ads?|advert\w*|breadcrumbs?|comments?|consent|cookies?|footer|navbar|navbox|newsletter|pagination|promo|related|share|sharing|sidebar|social|subscribe|toc|catlinks|reflist|references|bibliography)(?:$|[\s_-])/i;

/** A part that has a paragraph of its own, after all that hold it. */
type Lineage = readonly PagePart[];

const ownText = ({ children }: PagePart): PageContent[] => children.filter((one) => !isBlock(one));

function gatherParagraphs(part: PagePart, above: Lineage, found: Lineage[]): Lineage[] {
  const unlinked = (one: PageContent): number =>
    typeof one === "string" ? one.trim().length : one.characters - one.linked;
  const lineage = [...above, part];
  if (ownText(part).reduce((sum, one) => sum + unlinked(one), 0) >= PARAGRAPH.shortest)
    found.push(lineage);
  for (const child of partsIn(part)) if (isBlock(child)) gatherParagraphs(child, lineage, found);
  return found;
}

const escaped = (text: string): string => text.replace(/[<>&"]/g, " ");

/** The page with only these paragraphs, each numbered. */
function skeletonOf(body: PagePart, sample: readonly Lineage[]): string {
  const kept = new Set(sample.flat());
  const numbers = new Map(sample.map((lineage, at) => [lineage.at(-1), at]));
  const write = (part: PagePart): string => {
    const { class: classes = "", id = "", role = "" } = part.attributes;
    const number = numbers.get(part);
    const text = number === undefined ? "" : ownText(part).map(textIn).join("");
    const own =
      text && `<p data-n="${number ?? 0}">${escaped(text.trim().slice(0, PARAGRAPH.longest))}</p>`;
    // To Readability a list or a table is part of the text around it.
    const isText = /^(?:p|pre|[uod]l|li|d[dt]|t\w+|h\d|blockquote)$/.test(part.tag);
    const inner =
      own +
      partsIn(part)
        .filter((child) => kept.has(child))
        .map(write)
        .join("");
    if (isText) return inner;
    const tag = /^(?:main|article|section|aside|header|footer)$/.test(part.tag) ? part.tag : "div";
    const marks = `class="${escaped(classes)}" id="${escaped(id)}" role="${escaped(role)}"`;
    return part === body ? inner : `<${tag} ${marks}>${inner}</${tag}>`;
  };
  return `<html><head></head><body>${write(body)}</body></html>`;
}

function keptByReadability(tools: HtmlTools, body: PagePart, sample: Lineage[]): Lineage[] {
  const options = { serializer: (node: Node) => node as Element, charThreshold: 1 };
  const article = new Readability(tools.parse(skeletonOf(body, sample)), options).parse();
  return Array.from(article?.content?.querySelectorAll("[data-n]") ?? []).flatMap((kept) => {
    const lineage = sample[Number(kept.getAttribute("data-n"))];
    return lineage ? [lineage] : [];
  });
}

const isLandmark = ({ tag, attributes }: PagePart): boolean =>
  tag === "article" || tag === "main" || attributes.role === "main";

const isHeading = ({ tag }: PagePart): boolean => /^h\d$/.test(tag);

/** An id may tell a subject, as that of a section on "Related work" or a table of "market-share" does. */
function namesOf(part: PagePart): string {
  const { class: classes = "", id = "" } = part.attributes;
  const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, "");
  const heading = /[-_]/.test(id) && partsIn(part).find(isHeading);
  const isSubject =
    /^(?:section|table)$/.test(part.tag) ||
    /\bsect/.test(classes) ||
    (heading && lettersOf(textIn(heading)) === lettersOf(id));
  return isSubject ? classes : `${classes} ${id}`;
}

/** Links are text too where they make a sentence, stand with one, or are the list that one leads to. */
function isLinkBar(part: PagePart, before: PageContent | undefined): boolean {
  const { tag, characters, linked, holdsBlocks } = part;
  if (tag === "table" || linked <= 0.8 * characters) return false;
  if (/^[uo]l$/.test(tag))
    return !before || (typeof before !== "string" && isBlock(before) && before.tag !== "p");
  if (!holdsBlocks) return !/[.。]\s*$/.test(textIn(part));
  return gatherParagraphs(part, [], []).length === 0;
}

function isFurniture(part: PagePart, { parent, before }: Surroundings): boolean {
  const { tag } = part;
  // A quotation's footer names who said it.
  if (tag === "footer") return !/^(?:blockquote|figure)$/.test(parent.tag);
  if (tag === "form") return true;
  if (!/^(?:div|section|aside|header|[uo]l|table)$/.test(tag)) return false;
  return FURNITURE.test(namesOf(part)) || isLinkBar(part, before);
}

/** `before` is the nearest sibling above that has text. */
type Surroundings = Readonly<{ parent: PagePart; before: PageContent | undefined }>;

export interface PageArticle {
  readonly root: PagePart;
  /** Whether a part of it is no part of the text, as a bar of links is. */
  readonly leavesOut: (part: PagePart, surroundings: Surroundings) => boolean;
}

/** Readability tells where the article is. It is then taken whole, since Readability also drops headings and tables. */
export function findArticle(tools: HtmlTools, body: PagePart): PageArticle {
  const all = gatherParagraphs(body, [], []);
  const sample = all.filter((_, at) => at % Math.ceil(all.length / SAMPLED) === 0);
  const kept = keptByReadability(tools, body, sample);
  const holders = (kept[0] ?? []).filter((part, at) => kept.every((one) => one[at] === part));
  // Of a text in sections, it may have chosen only the longest.
  const root =
    holders.findLast(isLandmark) ??
    holders.findLast(({ tag, holdsBlocks }) => holdsBlocks && /^(?:div|td|body)$/.test(tag)) ??
    body;
  const [sampled, chosen] = [new Set(sample.flat()), new Set(kept.flat())];
  const isRejected = (part: PagePart): boolean =>
    sampled.has(part) && !chosen.has(part) && /^(?:aside|header)$/.test(part.tag);
  const beside = new Set(isLandmark(root) ? [] : partsIn(root).filter(isRejected));
  return {
    root,
    leavesOut: (part, surroundings) =>
      2 * part.characters < root.characters &&
      (beside.has(part) || isFurniture(part, surroundings)) &&
      !partsIn(part).some((child) => isHeading(child) && 2 * child.characters > part.characters),
  };
}
