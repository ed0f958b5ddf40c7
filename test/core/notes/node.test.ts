import { expect, test } from "vitest";
import { readFrontmatter } from "../../../src/core/notes/frontmatter";
import { nodeFault, readNode, toTag } from "../../../src/core/notes/node";
import { canMove, NODE_STATES } from "../../../src/core/notes/node-types";

const propertiesOf = (...lines) =>
  readFrontmatter("n.md", `---\n${lines.join("\n")}\n---\n`).properties;

test("properties are read as the user meant them", () => {
  const properties = propertiesOf(
    "NodeID: 42",
    "nodetype: entity",
    "nodeState: ' draft'",
    "aliases: one, two",
    "tags: '#a b'",
    'parents: [[[X]], "[[a/Y#Part|why]]"]',
  );
  expect(readNode(properties)).toEqual({
    nodeId: "42",
    title: "",
    nodeType: "Entity",
    nodeState: "Draft",
    definition: "",
    aliases: ["one", "two"],
    tags: ["a", "b"],
    parents: ["X", "a/Y"],
  });
  expect(nodeFault(properties)).toBeNull();
});

test.each([
  [["nodeType: Thing"], undefined],
  [["nodeId: a", "nodeType:", "nodeState: Stub"], "nodeType"],
  [["nodeId: a", "nodeType: Issue"], "nodeState"],
])("%j is no node", (lines, faultyKey) => {
  expect(readNode(propertiesOf(...lines))).toBeNull();
  expect(nodeFault(propertiesOf(...lines))?.key).toBe(faultyKey);
});

test.each([
  ["#heat transfer!", "heat-transfer"],
  ["/物理//热学", "物理/热学"],
  ["C++", "Cpp"],
  ["C#", "C-sharp"],
  ["1984", null],
])("the tag for %j is %j", (text, tag) => {
  expect(toTag(text)).toBe(tag);
});

test("the lifecycle has three moves", () => {
  const moves = NODE_STATES.flatMap((from) =>
    NODE_STATES.filter((to) => canMove(from, to)).map((to) => `${from} → ${to}`),
  );
  expect(moves).toEqual(["Stub → Draft", "Draft → Evergreen", "Evergreen → Draft"]);
});
