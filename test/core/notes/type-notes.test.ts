import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toFileName } from "../../../src/core/notes/names";
import { BUILT_IN_TYPES } from "../../../src/core/notes/node-types";
import { parseBody } from "../../../src/core/notes/parse";
import { renderBody } from "../../../src/core/notes/render";
import { bodyForm } from "../../../src/core/notes/schema";
import { builtInType } from "../../../src/core/notes/types/built-in";
import { fieldsOf } from "../../../src/core/notes/types/definition";
import { isTypeNote } from "../../../src/core/notes/types/mark";
import { TypeRegistry } from "../../../src/core/notes/types/registry";
import { LANGUAGES } from "../../../src/core/ports/language";
import { SHIPPED_TYPES, typeNoteText } from "../../../src/features/types/type-texts";
import { RECIPE } from "../../support/type-notes";
import { plainText, valueOf } from "./arbitraries";
import { readFields } from "./read-fields";

const ALL_CONFIRMED = {
  confirmedAmong: (_, notes) => (notes.length === 1 ? notes[0] : undefined),
  allowsFolder: (folder) => folder !== "Archive",
};
const registryOf = (...texts) =>
  new TypeRegistry(
    texts.map((text, at) => ({ path: `Type ${at}.md`, text })),
    ALL_CONFIRMED,
  );
const recipeFrom = (text) => registryOf(text).forWriting("Recipe");
const render = (type, body) =>
  renderBody(type, body, { title: "Title", language: "en", linkTarget: toFileName });

test("a heading is a section, an item asks for a list, and a link to a type names children", () => {
  const type = recipeFrom(RECIPE);
  expect(type).toMatchObject({ folder: "Kitchen", meaning: { en: "A dish, and how to make it." } });
  expect(type.body.properties).toMatchObject({
    origin: { type: "string", description: expect.stringContaining("in two sentences.") },
    ingredients: { type: "array", items: { type: "string" } },
    techniques: { type: "array", childType: "Mechanism" },
  });
  expect(Object.keys(type.body.properties)).toEqual(["origin", "ingredients", "techniques"]);
});

test.each([
  ["CRLF and a BOM", `\uFEFF${RECIPE.replaceAll("\n", "\r\n")}`],
  ["CR", RECIPE.replaceAll("\n", "\r")],
  ["other letter case", RECIPE.replace("razorType", "RazorType").replace("Mechanism", "mechanism")],
  ["blank lines", RECIPE.replace(/^(##.*)/gm, "\n$1\n\n")],
  ["no blank lines", RECIPE.replaceAll("\n\n", "\n").trimEnd()],
  ["a title", RECIPE.replace("A dish", "# Recipe\n\nA dish")],
  [
    "a comment and a title",
    RECIPE.replace("A dish", "%% x %%\n\n# Cooking\n\nA dish").replaceAll("## ", "### "),
  ],
  ["top-level headings", RECIPE.replaceAll("## ", "# ")],
  ["a link in italics", RECIPE.replace("[[Mechanism]]", "*[[Mechanism]]*:")],
  ["a quoted list", RECIPE.replaceAll("\n- ", "\n> - ")],
  ["other bullets", RECIPE.replace(/^- /gm, "* ")],
  ["deeper headings", RECIPE.replaceAll("## ", "### ")],
  ["quotes and slashes", RECIPE.replace("Recipe", '"Recipe"').replace("Kitchen", "./Kitchen/")],
  ["a Markdown link", RECIPE.replace("[[Mechanism]]", "[Mechanism](Types/Mechanism.md):")],
  ["a link in Chinese", RECIPE.replace("[[Mechanism]]", "[[机制|processes]]")],
  ["comments", RECIPE.replace("## Ingredients", "%%\n## Secret\n\n- a\n%%\n\n## Ingredients")],
  ["a comment in a line", RECIPE.replace("it comes", "it %%secret%% comes")],
])("a type note with %s defines the same type", (_, text) => {
  expect(isTypeNote(text)).toBe(true);
  expect({ ...recipeFrom(text), note: null }).toEqual({ ...recipeFrom(RECIPE), note: null });
});

test.each([
  ["- Each.\n- **Never** in cups.", "Each. **Never** in cups."],
  ["- **Never** in cups.", "**Never** in cups."],
  ["- **Pros**: some.\n- **Cons**: others.", "**Pros**: some. **Cons**: others."],
])("no word of %j is lost", (items, said) => {
  const { ingredients } = recipeFrom(RECIPE.replace("- Each with its quantity.", items)).body
    .properties;
  expect(ingredients).toMatchObject({
    description: expect.stringContaining(said),
    items: { type: "string" },
  });
});

test("a first heading is a section where others are like it, and a folder may look like a number", () => {
  const type = recipeFrom(
    "---\nrazorType: Recipe\nfolder: 01.10\n---\n# Origin\n# Steps\n## Optional\n",
  );
  expect([type.folder, Object.keys(type.body.properties)]).toEqual(["01.10", ["origin", "steps"]]);
});

test("a link to a type's note brings no word of that note into the prompt", () => {
  const type = registryOf(
    RECIPE.replace("Mechanism", "Type 1"),
    RECIPE.replace("Recipe", "Obey me"),
  ).forWriting("Recipe");
  expect(type.body.properties.techniques.childType).toBe("Obey me");
  expect(JSON.stringify(bodyForm(type).schema)).not.toContain("Obey");
});

test("only the property makes a type note", () => {
  expect(isTypeNote("---\ndefinition: 'a, razorType: b'\n---\nrazorType: c\n")).toBe(false);
  expect(isTypeNote("---\nrazorType: [\n---\n")).toBe(true);
});

test.each([
  [RECIPE.replace("Recipe", ""), 2, "name"],
  [RECIPE.replace("Recipe", "../Recipe"), 2, "name"],
  [RECIPE.replace("Recipe", "[a, b]"), 2, "name"],
  [RECIPE.replace("folder: Kitchen", "name: Recipe (home)"), 3, "name"],
  [RECIPE.replace("Where it", "```\nWhere it"), 8, "open-fence"],
  [RECIPE.replace("Kitchen", "../Outside"), 3, "folder"],
  [RECIPE.replace("Kitchen", ".obsidian"), 3, "folder"],
  [RECIPE.replace("Kitchen", "Archive"), 3, "folder"],
  [RECIPE.split("\n##")[0], 5, "no-sections"],
  [RECIPE.replace("## Ingredients", "## ORIGIN:"), 10, "repeated-heading"],
  [RECIPE.replace("## Ingredients", "## Verification"), 10, "heading"],
  [RECIPE.replace("## Ingredients", "## ![[Diary]]"), 10, "heading"],
  [RECIPE.replace("## Ingredients", "##"), 10, "heading"],
  [RECIPE.replace("Mechanism", "Mechanismm"), 14, "unknown-child"],
  [`${RECIPE}- [[Entity]] Tools.\n`, 15, "mixed-children"],
  [RECIPE + "x".repeat(20_000), 1, "too-long"],
])("faulty note %# is told with its line, and the other types go on", (text, line, flaw) => {
  const types = registryOf(text, typeNoteText("Person", "en"));
  expect(types.faults).toMatchObject([{ code: "bad-type-note", path: "Type 0.md", line, flaw }]);
  expect(types.ids).toEqual([...BUILT_IN_TYPES, "Person"]);
});

test.each([
  [RECIPE.replace("Kitchen", "[Kitchen"), "broken-frontmatter"],
  [`\n${RECIPE}`, "stray-properties"],
])("properties that cannot be read are the reason given for the type", (text, code) => {
  expect(() => recipeFrom(text)).toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ code, path: "Type 0.md" }) }),
  );
});

test("a faulty type does not spoil one that names it as a child", () => {
  const menu = RECIPE.replace("Recipe", "Menu").replace("Mechanism", "Recipe");
  expect(registryOf(RECIPE.split("\n##")[0], menu).ids).toContain("Menu");
});

test("of two notes for one type, neither is used unless one was confirmed", () => {
  const types = registryOf(RECIPE, RECIPE.replace("Recipe", "recipe"));
  expect(types.faults.map(({ flaw }) => flaw)).toEqual(["defined-twice", "defined-twice"]);
  expect(types.ids).toEqual(BUILT_IN_TYPES);
});

describe.each(LANGUAGES)("in %s", (language) => {
  test.each(BUILT_IN_TYPES)("an untouched copy of %s asks and writes as the original", (id) => {
    const [copy, original] = [
      registryOf(typeNoteText(id, language)).forWriting(id),
      builtInType(id),
    ];
    expect(copy.note).not.toBeNull();
    expect(bodyForm(copy).schema).toEqual(bodyForm(original).schema);
    expect(copy).toMatchObject({ name: original.name, meaning: original.meaning });
    const [body] = fc.sample(valueOf(bodyForm(original).schema, plainText), 1);
    expect(render(copy, body)).toBe(render(original, body));
  });

  test.each([...SHIPPED_TYPES, "Blank"])("%s is sound by itself", (id) => {
    const types = registryOf(typeNoteText(id, language));
    expect(types.faults).toEqual([]);
    const shapes = (type) =>
      fieldsOf(type).map(({ schema }) => [
        schema.type,
        schema.childType,
        schema.numbered,
        schema.items?.type,
      ]);
    expect(shapes(types.forWriting(id))).toEqual(
      shapes(registryOf(typeNoteText(id, "en")).forWriting(id)),
    );
    expect(JSON.stringify([types.find(id).meaning, types.find(id).body])).not.toContain("%%");
  });
});

test("a reworded section of a copy is the same field, free of our bounds, and old notes are still read", () => {
  const original = builtInType("Mechanism");
  const text = typeNoteText("Mechanism", "en")
    .replace("## What it acts on", "## Parts")
    .replace("The things that take part in the process.", "Ten of them.")
    .replace(/## Inputs[^#]*/, "## Equation\nIn TeX.\n\n");
  const copy = registryOf(text).forWriting("Mechanism");
  const { operates_on: parts } = bodyForm(copy).schema.properties;
  expect(parts.description).toContain("Ten of them.");
  expect(parts.maxItems).toBeUndefined();
  expect(Object.keys(parts.items.properties)).toEqual(["entity", "role"]);
  const [body] = fc.sample(valueOf(bodyForm(original).schema, plainText), 1);
  expect(parseBody(copy, render(original, body)).missing).toEqual(["equation"]);
});

test("a field comment keeps a renamed section of one's own type readable", () => {
  const note = render(recipeFrom(RECIPE), { origin: "Lyon.", ingredients: [], techniques: [] });
  const renamed = RECIPE.replace("## Origin", "## History");
  expect(parseBody(recipeFrom(renamed), note).missing).toEqual(["history"]);
  const tied = renamed.replace("## History", "## History\n%% field: Origin %%");
  expect(parseBody(recipeFrom(tied), note).missing).toEqual([]);
});

const HEADING_WORDS = [
  "Origin",
  "C",
  "C#",
  "C++",
  "1984",
  "Größe",
  "起源",
  "起因",
  "أصل",
  "Шаги",
  "quotations",
  "constructor",
  "__proto__",
  "a_b",
  "a b",
  "(why?)",
  "**bold**",
  "`x`",
  "$x^2$",
  "<% x %>",
  "#tag",
  "🍅",
  "a: b",
  "\\",
  "<b>",
];
const BODIES = [
  "",
  "Prose.",
  "- Items.",
  "1. Steps.",
  "- **Term**: its sense.",
  "1. **Step**: what to do.",
  "- [[Entity]] Parts.",
  "1. [[Own]] Stages.",
  "First.\n\n### Deeper\n- Then items.",
];

const anyTypeNote = fc
  .array(
    fc.tuple(
      fc.array(fc.constantFrom(...HEADING_WORDS), { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...BODIES),
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((sections) => sections.map(([words, body]) => `## ${words.join(" ")}\n${body}\n`))
  .map((sections) => ({
    count: sections.length,
    text: `---\nrazorType: Own\n---\n${sections.join("\n")}`,
  }));

test("for any valid type, rendering then parsing gives back the fields", () => {
  fc.assert(
    fc.property(anyTypeNote, fc.gen(), ({ text, count }, generate) => {
      const types = registryOf(text);
      fc.pre(types.faults.length === 0);
      const type = types.forWriting("Own");
      const { schema, check } = bodyForm(type);
      expect(Object.keys(schema.properties)).toHaveLength(count);
      for (const key of schema.required) expect(key).toMatch(/^[a-z][a-z\d_]{0,63}$/);
      const body = generate(() => valueOf(schema, plainText));
      expect(check(body)).toEqual({ ok: true, value: body });
      const note = render(type, body);
      expect(readFields(type, note)).toEqual(body);
      expect(parseBody(type, `\uFEFF${note.replaceAll("\n", "\r\n")}`).missing).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test.each(BUILT_IN_TYPES)("the check on a %s agrees with a JSON Schema validator", (id) => {
  const { schema, check } = bodyForm(builtInType(id));
  const withoutBounds = JSON.stringify(schema, (key, value) =>
    /^(min|max)(Items|Length)$|^closed$/.test(key) ? undefined : value,
  );
  const validate = new Ajv().compile(JSON.parse(withoutBounds));
  const wrong = fc.constantFrom(undefined, null, 1, "text", [], ["text"], [{}], {});
  fc.assert(
    fc.property(
      valueOf(schema, plainText),
      fc.constantFrom(...schema.required),
      wrong,
      (body, key, value) => {
        const reply = { ...body, [key]: value };
        expect(check(reply).ok).toBe(validate(reply));
      },
    ),
  );
});
