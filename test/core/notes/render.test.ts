import { expect, test } from "vitest";
import { toFileName } from "../../../src/core/notes/names";
import { renderBody } from "../../support/built-in-types";
import { sampleBody } from "./arbitraries";

const render = (type, body, language = "en", title = "Title") =>
  renderBody(type, body, { title, language, linkTarget: toFileName });

test("steps are numbered once, and an empty list says so", () => {
  const causal_chain = [
    { step: "Step 1: Contact", description: "They touch." },
    { step: "2", description: "2. Energy flows." },
    { step: "3D spreading", description: "1.5 times as far." },
  ];
  const text = render("Mechanism", { ...sampleBody("Mechanism"), causal_chain, inputs: [] });
  expect(text).toContain(
    "1. **Contact**: They touch.\n2. Energy flows.\n3. **3D spreading**: 1.5 times as far.\n",
  );
  expect(text).toContain("## Inputs\n\nNone.\n");
});

test("children are wikilinks, with the language's punctuation", () => {
  const theories = [
    { name: "[[燃素说]]", status: "falsified", brief: "火是物质。" },
    { name: "A/B]]|", status: "marginal", brief: "略。" },
  ];
  expect(render("Issue", { ...sampleBody("Issue"), theories }, "zh")).toContain(
    "- [[燃素说]]（已证伪）：火是物质。\n- [[A／B］］｜|A/B］］｜]]（边缘）：略。\n",
  );
});
