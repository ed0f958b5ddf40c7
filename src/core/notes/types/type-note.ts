// Reads a note with a `razorType` as the type that it defines.
import { ProblemError, type Problem } from "../../ports/problem";
import { blocksOf, LIST_ITEM, type Block } from "../blocks";
import { folder as folderSchema } from "../folder-setting";
import {
  assertPropertiesInPlace,
  findFrontmatter,
  readFrontmatter,
  spellingOf,
} from "../frontmatter";
import { hiddenIn, withoutComments } from "../hidden-text";
import { inertLine } from "../inert-text";
import { withLf } from "../line-ends";
import { scanLinks } from "../links";
import { nameKey, noteNameOf, tidyName } from "../names";
import type { NodeType } from "../node-types";
import { fieldHeadingKey, headingKeysOf } from "../parse";
import { isVerificationHeading } from "../verification-section";
import { builtInNamed } from "./built-in";
import { fieldsOf, type Field, type TypeDefinition, type TypeNote } from "./definition";
import { TYPE_PROPERTY } from "./mark";
import { fieldFor, inAnyLanguage, type SectionForm, type TypeSection } from "./section-schema";

export type TypeFlaw =
  | "name"
  | "folder"
  | "too-long"
  | "no-sections"
  | "open-fence"
  | "heading"
  | "repeated-heading"
  | "unknown-child"
  | "mixed-children"
  | "defined-twice";

/** All of a type note goes with every call that writes a note of it. */
export const MOST_TYPE_CHARACTERS = 20_000;

/** What the type is shown as, if not its id. */
export const NAME_PROPERTY = "name";

const TYPE_NAME = /^\p{L}[\p{L}\p{M}\p{N} '’&+_・-]{0,39}$/u;
const FIELD_MARK = /^%%\s*field\s*[:：](.+)%%$/is;

export const isTypeName = (name: string): boolean => TYPE_NAME.test(name);

/** The comment that ties a section to a field, whatever its heading becomes. */
export const fieldMark = (key: string): string => `%% field: ${key} %%`;

export const flawIn = (path: string, line: number, flaw: TypeFlaw, detail = ""): Problem => ({
  code: "bad-type-note",
  ...{ path, line, flaw, detail },
});

const entryOf = (text: string, key: string): RegExpExecArray | null =>
  new RegExp(`^["']?${key}["']? *:(.*)`, "im").exec(text.slice(0, findFrontmatter(text)?.yamlEnd));

/** The line on which a property stands. */
export const lineOfProperty = (text: string, key: string): number =>
  withLf(text.slice(0, entryOf(text, key)?.index ?? 0)).split("\n").length;

/** A property as it is typed, for a note whose YAML may be broken. */
export const speltValue = (text: string, key: string): string =>
  tidyName(entryOf(text, key)?.[1]?.replace(/\s#.*|^\s*["']|["']\s*$/g, "") ?? "");

/** A built-in type is spelt one way, however it was typed. */
const spelt = (name: string): NodeType => builtInNamed(name)?.id ?? name;

/** The type that a note means to define, even if it cannot be read. */
export const claimedBy = ({ text }: TypeNote): NodeType => spelt(speltValue(text, TYPE_PROPERTY));

/** On one line, and with nothing that could end the part of a prompt that it stands in. */
const instructionIn = (texts: readonly string[]): string =>
  withoutComments(texts.join("\n")).replace(/\s+/g, " ").replaceAll("</", "< /").trim();

/** What an item says, and the link or the bold term and colon that it begins with. */
type Item = Readonly<{ text: string; link?: string; lead?: string; rest: string }>;

function readItem(block: Block): Item {
  const text = block.text.replace(/^[ >]*>/, "").replace(LIST_ITEM, "");
  const [link] = scanLinks(text);
  if (link && /^[*_]*$/.test(text.slice(0, link.start))) {
    const rest = text.slice(link.end).replace(/^[*_]*\s*[:：–—-]?/, "");
    return { text: rest, link: noteNameOf(link.target), rest };
  }
  const [whole = "", lead] = /^\*\*([^*]+?)(?:[:：]\*\*|\*\* ?[:：])/.exec(text) ?? [];
  return { text, lead, rest: text.slice(whole.length) };
}

/** A fence that is never closed holds the rest of the note. */
const hidesHeading = ({ kind, text }: Block): boolean =>
  kind === "code" &&
  /^\s*(?:```|~~~)/.test(text) &&
  !/\n\s*(?:```+|~~~+)\s*$/.test(text) &&
  /^#+ /m.test(text);

/** Gives the type that a link means, if there is one. */
export type TypeFinder = (name: string) => NodeType | undefined;

class Reader {
  /** Links to types that do not exist. The notes of such a type can be read, but none written. */
  readonly strays: Problem[] = [];

  constructor(
    private readonly note: TypeNote,
    private readonly findType: TypeFinder,
  ) {}

  definition(): TypeDefinition {
    const { note } = this;
    if (note.text.length > MOST_TYPE_CHARACTERS)
      this.refuse(1, "too-long", String(MOST_TYPE_CHARACTERS));
    assertPropertiesInPlace(note.path, note.text);
    const id = spelt(this.name(TYPE_PROPERTY) ?? this.refuseName(TYPE_PROPERTY));
    const original = builtInNamed(id);

    const [opening = [], ...sections] = this.parts(id);
    const fields = this.fields(sections, original ? fieldsOf(original) : []);
    const meaning = instructionIn(opening.flatMap((block) => (block.heading ? [] : block.text)));
    const keepsMeaning = ["", ...Object.values(original?.meaning ?? {})].includes(meaning);
    const name = this.name(NAME_PROPERTY);
    return {
      id,
      name: name ? inAnyLanguage(name) : (original?.name ?? inAnyLanguage(id)),
      meaning: original && keepsMeaning ? original.meaning : inAnyLanguage(meaning),
      example: original && keepsMeaning ? original.example : "",
      body: {
        type: "object",
        properties: Object.fromEntries(fields.map(({ key, schema }) => [key, schema])),
      },
      note,
      folder: this.folder(),
    };
  }

  private name(key: string): string | null {
    const name = this.property(key, "name");
    return name === null || isTypeName(name) ? name : this.refuseName(key);
  }

  private refuseName(key: string): never {
    return this.refuse(lineOfProperty(this.note.text, key), "name", key);
  }

  /** Null when it is absent or blank. A value that is not text is refused. */
  private property(key: string, flaw: TypeFlaw): string | null {
    const { path, text } = this.note;
    const { properties } = readFrontmatter(path, text);
    const value = properties[spellingOf(properties, key)] ?? "";
    if (typeof value === "string") return tidyName(value) || null;
    // YAML would read 01.10 as 1.1.
    if (typeof value === "number") return speltValue(text, key);
    return this.refuse(lineOfProperty(text, key), flaw, key);
  }

  private folder(): string | null {
    const typed = this.property("folder", "folder");
    if (typed === null) return null;
    const { data } = folderSchema.safeParse(typed.replace(/^\.[\\/]/, ""));
    return data ?? this.refuse(lineOfProperty(this.note.text, "folder"), "folder", typed);
  }

  /** The opening's blocks, then each section's, from its heading on. */
  private parts(id: NodeType): Block[][] {
    const blocks = blocksOf(this.note.text).filter(({ kind }) => kind !== "properties");
    const open = blocks.find(hidesHeading);
    if (open) this.refuse(open.line, "open-fence");
    const [first, ...others] = blocks.filter(({ heading }) => heading);
    const { level: top, title = "" } = first?.heading ?? {};
    const namesIt = [id, noteNameOf(this.note.path)].map(nameKey).includes(nameKey(title));
    const isAlone = others.length > 0 && others.every(({ heading }) => heading?.level !== 1);
    const body = blocks.filter((block) => block !== first || top !== 1 || !(namesIt || isAlone));
    const level = Math.min(...body.flatMap(({ heading }) => heading?.level ?? []));
    if (level === Infinity) this.refuse(blocks.at(-1)?.line ?? 1, "no-sections");
    const parts: Block[][] = [[]];
    for (const block of body) {
      if (block.heading?.level === level) parts.push([]);
      if (block.kind !== "rule") parts.at(-1)?.push(block);
    }
    return parts;
  }

  private fields(sections: readonly Block[][], inherited: readonly Field[]): Field[] {
    const taken = new Set<string>();
    return sections.flatMap(([head, ...blocks]) => {
      if (!head) return [];
      const section = this.section(head, blocks);
      const field = fieldFor(section, inherited);
      const names = headingKeysOf(field);
      if (names.some((name) => taken.has(name)))
        this.refuse(head.line, "repeated-heading", section.heading);
      for (const name of names) taken.add(name);
      return field;
    });
  }

  private section(head: Block, blocks: readonly Block[]): TypeSection {
    const title = tidyName(withoutComments(head.heading?.title ?? ""));
    const heading = inertLine(title);
    // A link in it would be written into every note.
    if (!fieldHeadingKey(heading) || isVerificationHeading(title) || scanLinks(title).length > 0)
      this.refuse(head.line, "heading", title);
    const whole = [head, ...blocks].map(({ text }) => text).join("\n");
    const standsFor = hiddenIn(whole).flatMap(
      ({ start, end }) => FIELD_MARK.exec(whole.slice(start, end))?.[1]?.trim() || [],
    );

    const items = new Map(
      blocks.flatMap((block) =>
        block.kind === "item" && block.parent?.kind !== "item"
          ? [[block, readItem(block)] as const]
          : [],
      ),
    );
    const [first] = items.keys();
    // Several bold terms are things to cover, and one is the form of each item.
    const leads = [...items.values()].filter(({ lead }) => lead);
    const led = leads.length === 1 && first && items.get(first) === leads[0] ? leads[0] : undefined;
    const said = blocks.map((block) =>
      led && block === first ? led.rest : (items.get(block) ?? block).text,
    );
    return {
      heading,
      standsFor,
      instruction: instructionIn(said),
      list: first ? (/^[\s>]*\d/.test(first.text) ? "numbers" : "bullets") : "none",
      lead: led?.lead && instructionIn([led.lead]),
      ...this.children(items),
    };
  }

  private children(items: ReadonlyMap<Block, Item>): Pick<SectionForm, "childType" | "childKind"> {
    let [childType, childKind]: (string | undefined)[] = [];
    for (const [{ line }, { link }] of items) {
      if (link === undefined) continue;
      const found = this.findType(link);
      if (!found) this.strays.push(flawIn(this.note.path, line, "unknown-child", link));
      if (childType && childType !== (found ?? link)) this.refuse(line, "mixed-children", link);
      childType = found ?? link;
      // Another note's word for it may be unconfirmed, or private.
      if (nameKey(spelt(link)) === nameKey(childType)) childKind = childType;
    }
    return { childType, childKind };
  }

  private refuse(line: number, flaw: TypeFlaw, detail?: string): never {
    throw new ProblemError(flawIn(this.note.path, line, flaw, detail));
  }
}

/** Throws, with the line, if the note defines no type. With a `fault`, it defines one that cannot be written. */
export function readTypeNote(
  note: TypeNote,
  findType: TypeFinder,
): { type: TypeDefinition; fault: Problem | null } {
  const reader = new Reader(note, findType);
  return { type: reader.definition(), fault: reader.strays[0] ?? null };
}
