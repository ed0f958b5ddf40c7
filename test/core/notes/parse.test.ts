import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { splitSections } from "../../../src/core/notes/sections";
import { builtInType } from "../../../src/core/notes/types/built-in";
import { parseBody } from "../../support/built-in-types";
import { readFields } from "./read-fields";

const legacy = (path) =>
  readFileSync(new URL(`../../fixtures/legacy-notes/${path}.md`, import.meta.url), "utf8");

test("raw field keys are headings, and absent fields are listed", () => {
  const { missing, children } = parseBody("Domain", legacy("1-领域/城市养蜂学 (Urban Apiculture)"));
  const name = "蜂箱密度与蜜源的矛盾 (Hive Density vs Forage)";
  expect(missing).toEqual(["sub_domains"]);
  expect(children).toEqual([{ name, target: name, type: "Issue", description: "" }]);
});

test("an earlier plugin's Chinese headings and nested items are read", () => {
  const text = legacy("3-理论/蜂路理论 (Bee Space Theory)");
  const { missing, children } = parseBody("Theory", text);
  expect(missing).toEqual([]);
  expect(readFields(builtInType("Theory"), text).axioms).toHaveLength(1);
  expect(children.map(({ type, description }) => [type, description])).toEqual([
    ["Theory", "解释过窄的缝。"],
    ["Entity", "**角色**：界定间隙 **属性**：可抽出"],
    ["Mechanism", "**过程**：工蜂填塞窄缝 **功能**：消除无用空隙"],
  ]);
});

test("the round trip's own reader takes labelled members in either language", () => {
  expect(readFields(builtInType("Entity"), legacy("4-实体/巢框 (Hive Frame)"))).toMatchObject({
    classification: { genus: "hive part", differentia: "lifts out with its comb intact" },
    composition: { has_parts: ["top bar", "side bars"], part_of: "hive" },
  });
});

test("a user's own spelling of headings and items is read", () => {
  const { children } = parseBody(
    "Domain",
    "## SUBFIELDS: ##\n* [[a/Optics#Use]] - Light.\n* Sound",
  );
  expect(children).toEqual([
    { name: "Optics", target: "a/Optics", type: "Domain", description: "Light." },
  ]);
});

test("headings in properties, code, math, comments and quotes start no section", () => {
  const hidden =
    "```\n## a\n%%\n```\n$$\n## b\n$$\n%%\n\n## c\n%%\n\n<!--\n## d\n-->\n> ## e\n### f\n";
  const text = `\uFEFF---\n## g\n---\n## One\n${hidden}## Two\n100%%\n# Top\n`.replaceAll(
    "\n",
    "\r\n",
  );
  const sections = splitSections(text).map(({ heading, start, contentStart, end }) => [
    heading,
    text.slice(start, contentStart),
    text.slice(contentStart, end).replaceAll("\r", ""),
  ]);
  expect(sections).toEqual([
    ["One", "## One\r\n", hidden],
    ["Two", "## Two\r\n", "100%%\n"],
  ]);
});
