import type { TypeFlaw } from "../../notes/types/type-note";
import type { ProblemWording } from "../../ports/problem";

export type FlawWording = Readonly<Record<TypeFlaw, (detail: string) => string>>;

const FLAWS: FlawWording = {
  name: (key) =>
    `${key} needs the type's name: up to 40 letters, digits, spaces and hyphens, beginning with a letter.`,
  folder: () =>
    "folder must be a folder within the vault and outside the archive, such as Kitchen/Recipes.",
  "too-long": (limit) => `a type note may have ${limit} characters. Shorten it.`,
  "no-sections": () =>
    "the type has no section. Add a heading such as ## Origin, and under it what to write there.",
  "open-fence": () => "this code block is never closed, and hides the sections after it. Close it.",
  heading: (heading) =>
    `"${heading}" cannot head a section. Give it plain words, with no link, other than Verification.`,
  "repeated-heading": (heading) =>
    `"${heading}" is the same section as an earlier one. Rename or remove one of them.`,
  "unknown-child": (name) =>
    `the item begins with a link to ${name}, which is not a type. Add that type, link to another, or begin the item with a word.`,
  "mixed-children": (name) =>
    `a section can name children of one type only. Give ${name} a section of its own.`,
  "defined-twice": (other) =>
    `${other} defines this type too. Delete one of the two, or give it another razorType.`,
};

export const typeProblems = {
  "bad-type-note": ({ path, line, flaw, detail }) =>
    `In ${path}, line ${line}: ${FLAWS[flaw](detail)}`,
  "bad-headings-note": ({ path, line, flaw }) =>
    flaw === "language"
      ? `In ${path}, line ${line}: razorHeadings needs a language tag, such as de or pt-BR.`
      : `In ${path}, line ${line}: this line is not used. Write it as "- Purpose = Zweck", in plain words with no Markdown.`,
  "unknown-type": ({ nodeType, known }) =>
    `There is no type ${nodeType}. Restore its type note, or use one of ${known.join(", ")}.`,
  "type-unconfirmed": ({ nodeType, path }) =>
    `${path} defines the type ${nodeType}, and its text will instruct the model. Read it, then confirm it.`,
  "type-note-protected": ({ path }) =>
    `${path} is, or would become, a type note or a headings note, which only you may write. Edit it yourself.`,
} satisfies Partial<ProblemWording>;
