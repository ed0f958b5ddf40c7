import fc from "fast-check";
import { expect, test } from "vitest";
import { readFrontmatter, setProperties } from "../../../src/core/notes/frontmatter";
import { problemOf } from "../../../src/core/ports/problem";
import { isMarked } from "../../../src/core/privacy/note-marks";
import { hostileText } from "./arbitraries";

const block = (yaml) => `---\n${yaml}\n---\nBody`;

function problemFrom(action) {
  try {
    return action();
  } catch (error) {
    return problemOf(error);
  }
}

test.each([
  [
    "a:   1 # one\nk: old   # why\n\n# next\nb: [x,y]",
    "new",
    "a:   1 # one\nk: new   # why\n\n# next\nb: [x,y]",
  ],
  ['"k": "a # b" # c', "new", '"k": new # c'],
  ["K: old", "new", "K: new"],
  ["k:\nb: 1", "new", "k: new\nb: 1"],
  ["k: |\n  # text\n  more\n\nb: 1", "new", "k: new\n\nb: 1"],
  ["k: [a,\n  b] # c", ["x"], "k:\n  # c\n  - x"],
  [
    "k: # mine\n- 'a' # first\n# note\n- b",
    ["a", "b", "c"],
    "k: # mine\n- 'a' # first\n# note\n- b\n- c",
  ],
  ["k:\n  - a\nb: 1", [], "k: []\nb: 1"],
  ["k: [ a,b ]", ["a", "b"], "k: [ a,b ]"],
  ["a: &x [1]\nk: *x\nb: *x", "new", "a: &x [1]\nk: new\nb: *x"],
  ["  a: 1", ["[[X]]"], '  a: 1\n  k:\n    - "[[X]]"'],
  ["a:\n  k: inner", "2024-01-01", 'a:\n  k: inner\nk: "2024-01-01"'],
])("only the key changes in %j", (before, value, after) => {
  expect(setProperties("n.md", block(before), { k: value })).toBe(block(after));
  for (const lineEnd of ["\r\n", "\r"]) {
    const saved = (yaml) => `\uFEFF${block(yaml).replaceAll("\n", lineEnd)}`;
    expect(setProperties("n.md", saved(before), { k: value })).toBe(saved(after));
  }
});

test.each([
  ["", "---\nk: v\n---\n"],
  ["\uFEFFText\r\n", "\uFEFF---\r\nk: v\r\n---\r\nText\r\n"],
  ["One\rTwo\r", "---\rk: v\r---\rOne\rTwo\r"],
  ["---\ra: 1\r\n# c\nk: u\rb: 2\n---\rText\n", "---\ra: 1\r\n# c\nk: v\rb: 2\n---\rText\n"],
  ["---\n---", "---\nk: v\n---"],
])("a block is made or filled in %j", (before, after) => {
  expect(setProperties("n.md", before, { k: "v" })).toBe(after);
});

test("any value reads back the same, and can be replaced", () => {
  const text = fc.oneof(hostileText, fc.string({ unit: "binary" }), fc.string());
  const value = fc.oneof(text, fc.array(text));
  fc.assert(
    fc.property(value, value, (first, second) => {
      const once = setProperties("n.md", block("a: 1"), { k: first, z: "last" });
      const twice = setProperties("n.md", once, { k: second });
      expect(readFrontmatter("n.md", twice).properties).toEqual({ a: 1, k: second, z: "last" });
    }),
    { numRuns: 500 },
  );
});

test.each(["k: &x old\nb: *x", "{ k: old, b: 1 }"])("%j is refused", (yaml) => {
  expect(problemFrom(() => setProperties("n.md", block(yaml), { k: "new" }))).toEqual({
    code: "entangled-properties",
    path: "n.md",
    keys: ["k"],
  });
});

test.each([
  ["a: 1\nb: c: d", 3],
  ["a: 1\nb: 2\na: 3", 4],
  ["just text", 2],
])("broken YAML %j is reported with its line", (yaml, line) => {
  const problem = problemFrom(() => readFrontmatter("n.md", block(yaml)));
  expect(problem).toMatchObject({ code: "broken-frontmatter", path: "n.md", line });
});

test("dates stay text", () => {
  expect(readFrontmatter("n.md", block("day: 2024-01-01"))).toEqual({
    properties: { day: "2024-01-01" },
    bodyStart: 24,
  });
});

const inEveryLineEnd = (text) => ["\n", "\r\n", "\r"].map((end) => text.replaceAll("\n", end));

test.each([
  "\n---\ntags: [a]\n---\nBody",
  "\uFEFF \n\t\n---\nTitle: Heat\nsee:\n- a\n# mine\n---",
  "  ---\nrating: 5\n---\n",
  "\n---\n\naliases: [a]\n\n---\n",
  "\n---\n标题: 热\ncreated: {{date}}\n---\n",
  "\n---\n---\nBody",
  "---\ntitle: Heat\n...\nBody",
  "---\ntitle: Heat\ntags: [a]\n\nBody\n",
])("properties that Obsidian does not read get no second block: %j", (note) => {
  for (const text of inEveryLineEnd(note)) {
    expect(problemFrom(() => setProperties("n.md", text, { k: "v" }))).toEqual({
      code: "stray-properties",
      path: "n.md",
    });
  }
});

test.each([
  "---\nText below a rule\n",
  "---\nNote: one rule only\n",
  "\n---\nText between rules\n---\n",
  "\n---\n\nWarning: hot\n\n---\n",
  "\n---\nNote: this is a sentence.\n---\n",
  "\n---\n# Title\n- one\n---\n",
  "\n---\nAsk: who\nand then some prose\n---\n",
  "Text\n\n---\ntags: [a]\n---\n",
])("a rule is not taken for properties: %j", (note) => {
  inEveryLineEnd(note).forEach((text, index) => {
    const added = inEveryLineEnd("---\nk: v\n---\n")[index];
    expect(setProperties("n.md", text, { k: "v" })).toBe(added + text);
  });
});

test("a tag excludes its note even from properties that are out of place", () => {
  const exclusions = { folders: [], tags: ["private"], properties: [] };
  for (const text of [block("tags: [private]"), `\n${block("tags: [private]")}`].flatMap(
    inEveryLineEnd,
  )) {
    expect(isMarked("n.md", text, exclusions)).toBe(true);
    expect(isMarked("n.md", text.replace("private", "public"), exclusions)).toBe(false);
  }
});
