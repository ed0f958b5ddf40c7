// From a section of a type note to the field that a model fills.
import { hashOfName } from "../names";
import { fieldHeadingKey, headingKeysOf } from "../parse";
import type { NodeType } from "../node-types";
import type { Field, LabelledSchema, NodeSchema, Wording } from "./definition";

/** What a section asks for. */
export interface SectionForm {
  readonly list: "none" | "bullets" | "numbers";
  /** What leads each item, if the section's own item begins in bold. */
  readonly lead?: string;
  readonly childType?: NodeType;
  /** What the model is told that the children are, if the section itself says. */
  readonly childKind?: string;
}

export interface TypeSection extends SectionForm {
  readonly heading: string;
  readonly instruction: string;
  /** The fields or headings that it stands for. */
  readonly standsFor: readonly string[];
}

export const inAnyLanguage = (text: string): Wording => ({ en: text, zh: text });

export function formOf({ type, numbered, childType }: NodeSchema): SectionForm {
  if (type === "string") return { list: "none" };
  return { list: numbered ? "numbers" : "bullets", childType };
}

/** Keys that a reply has for other ends, or that every object has. */
const TAKEN_KEYS = ["quotations", "headings", "constructor"];

/** The same for a heading wherever it stands, and one that every provider takes as a key. */
function keyFor(heading: string): string {
  const words = heading.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = /[a-z].{0,39}/.exec(words.match(/[a-z\d]+/g)?.join("_") ?? "")?.[0] ?? "section";
  const isWhole = fieldHeadingKey(slug) === fieldHeadingKey(heading) && !TAKEN_KEYS.includes(slug);
  return isWhole ? slug : `${slug}_${hashOfName(fieldHeadingKey(heading))}`;
}

const TEXT = { type: "string", minLength: 1 } as const;

const recordOf = (name: string, description: string): NodeSchema => ({
  type: "object",
  properties: {
    name: { ...TEXT, label: { en: "Name", zh: "名称" }, description: name },
    description: { ...TEXT, label: { en: "Description", zh: "说明" }, description },
  },
});

function shapeFor({ list, lead, childType, childKind = "such concept" }: SectionForm): NodeSchema {
  if (list === "none") return TEXT;
  const common = { type: "array", ...(list === "numbers" && { numbered: true }) } as const;
  if (childType) {
    const name = `The established name of one ${childKind}, as the title of its own note.`;
    return { ...common, childType, items: recordOf(name, "One sentence on its part here.") };
  }
  const items = lead ? recordOf(`${lead}, in a few words.`, "The rest of the item.") : TEXT;
  return { ...common, items };
}

/** Our bounds on a field's size would contradict the words that the user gave it. */
function withoutBounds(schema: NodeSchema): NodeSchema {
  const entries = Object.entries(schema).filter(([key]) => !/^max|^minItems$/.test(key));
  return {
    ...(Object.fromEntries(entries) as NodeSchema),
    ...(schema.items && { items: withoutBounds(schema.items) }),
  };
}

/** A section that stands for one of the `inherited` fields keeps its key, and its shape while it asks for that. */
export function fieldFor(section: TypeSection, inherited: readonly Field[]): Field {
  const { heading, instruction, standsFor } = section;
  const [original] = [...standsFor, heading].flatMap((name) =>
    inherited.filter((field) => headingKeysOf(field).includes(fieldHeadingKey(name))),
  );
  const was = original && formOf(original.schema);
  const keepsShape =
    was?.list === section.list && was.childType === section.childType && !section.lead;
  const { description, descriptionIn = {} } = original?.schema ?? {};
  const keepsWords =
    keepsShape && [description, ...Object.values(descriptionIn)].includes(instruction);
  const labels = Object.values(original?.heading ?? {});
  const label = original && labels.includes(heading) ? original.heading : inAnyLanguage(heading);
  const shape = original && keepsShape ? original.schema : shapeFor(section);
  const schema: LabelledSchema = {
    ...(keepsWords ? shape : withoutBounds(shape)),
    label,
    description: keepsWords ? description : `The section "${heading}". ${instruction}`.trim(),
    formerHeadings: [...standsFor, ...labels, ...(original?.schema.formerHeadings ?? [])],
  };
  return { key: original?.key ?? keyFor(standsFor[0] ?? heading), heading: label, schema };
}
