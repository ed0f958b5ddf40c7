import fc from "fast-check";
import { expect, test } from "vitest";
import { Authoring } from "../../../src/features/authoring/authoring";
import { Editing } from "../../../src/features/authoring/editing";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { withRun } from "../../../src/features/facts/recording";
import { contentSchema } from "../../../src/features/lessons/candidate";
import { COMMENT_TEMPLATE, readComments } from "../../../src/features/lessons/comments";
import { Corrections } from "../../../src/features/lessons/corrections";
import { evaluate } from "../../../src/features/lessons/evaluator";
import { Lessons } from "../../../src/features/lessons/lessons";
import { rewriting } from "../../support/edit-replies";
import { nodeText } from "../../support/temp-vault";
import { CANDIDATE, comment, replyWith, setUp } from "./harness";

test.each([
  ["on many lines", comment()],
  ["with CRLF and a BOM", `\uFEFF${comment()}`.replaceAll("\n", "\r\n")],
  ["in a callout", `> [!note] ${comment().replaceAll("\n", "\n> ")}`],
  ["after text, with blank lines", `So. ${comment().replaceAll(",\n", ",\n\n")}`],
  [
    "in another letter case",
    comment({ stage: " Work" })
      .replace("EXP-CANDIDATE", "exp-candidate")
      .replace('"signal"', '"Signal"'),
  ],
])("a comment %s is read", (_, text) => {
  expect(readComments("A.md", text)).toEqual({
    found: [{ content: { ...CANDIDATE, notes: "" }, line: 1 }],
    malformed: [],
  });
});

test("examples in code are passed over, and a malformed comment is named by its line", () => {
  const text = [
    ...[
      "---",
      "a: 1",
      "---",
      "```",
      comment().replaceAll("\n", ""),
      "```",
      "`<!-- EXP-CANDIDATE {} -->`",
    ],
    "<!-- EXP-CANDIDATE {“stage”: 1} -->",
    '<!-- EXP-CANDIDATE {"stage": "done"} -->',
    "<!-- EXP-CANDIDATE {",
    comment(),
  ].join("\n");
  const { found, malformed } = readComments("A.md", text);
  expect(found).toMatchObject([{ line: 11 }]);
  expect(malformed).toMatchObject([
    { path: "A.md", line: 8, fault: "json" },
    { line: 9, fault: "field", detail: "stage" },
    { line: 10, fault: "unclosed" },
  ]);
});

test("any text gives each opening one verdict at most", () => {
  const piece = fc.constantFrom(
    "<!-- EXP-CANDIDATE ",
    "-->",
    "{",
    "}",
    '"stage":"req"',
    "\n",
    "`",
    "```\n",
    "null",
    "[",
    comment(),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const text = pieces.join("");
      const { found, malformed } = readComments("A.md", text);
      expect(found.length + malformed.length).toBeLessThan(text.split("EXP-CANDIDATE").length);
    }),
  );
});

test.each([
  [{}, "none"],
  [{ decision: "Updated the file" }, "none"],
  [{ decision: "Fixed a typo", solution: "Retyped it", verify: "Read it" }, "none"],
  [{ decision: "修正了错别字", solution: "改正", verify: "再读一遍" }, "none"],
  [{ decision: "Prefer primary sources" }, "lesson"],
  [{ decision: "如果两个概念的机制不同就分开" }, "lesson"],
  [{ decision: "Never use bullet points in a definition" }, "instruction"],
  [{ decision: "For each paper, if it is new, list its claims and then check them" }, "workflow"],
  [CANDIDATE, "lesson"],
])("the first stage takes %j for %s", (content, carrier) => {
  expect(evaluate(contentSchema.parse({ stage: "work", ...content })).carrier).toBe(carrier);
});

test("capture changes no note, calls no model, and takes a candidate once, by stage", async () => {
  const { vault, server, lessons, pending, restart } = await setUp({
    "A.md": `${comment({ stage: "review", decision: "Late" })}\n${comment()}\n${COMMENT_TEMPLATE}`,
    "Copy.md": comment(),
    "Templates/T.md": comment({ decision: "A template" }),
  });
  const before = vault.picture();
  expect((await pending()).map(({ decision }) => decision)).toEqual([CANDIDATE.decision, "Late"]);
  expect((await lessons.inbox()).dropped).toMatchObject([
    { context: { source: { path: "A.md" } } },
  ]);
  expect(
    JSON.parse(vault.stored()["data/pending-compounding-candidates.json"]).candidates,
  ).toHaveLength(2);

  await lessons.ignore((await pending()).slice(0, 1));
  expect((await (await restart()).get(Lessons).inbox()).pending).toMatchObject([
    { decision: "Late" },
  ]);
  expect([vault.picture(), server.requests]).toEqual([before, []]);
});

test("a comment that is reworded replaces its candidate, and one that is deleted leaves it", async () => {
  const { pending, type } = await setUp({ "A.md": comment({ solution: "Name the sub" }) });
  await pending();
  type("A.md", `Intro\n\n${comment()}`);
  expect(await pending()).toMatchObject([{ solution: CANDIDATE.solution }]);
  type("A.md", "Tidied up.");
  expect(await pending()).toHaveLength(1);
});

test("the second stage assesses each candidate once, and only when asked", async () => {
  const { server, lessons, pending, start } = await setUp({ "A.md": comment({ verify: "" }) });
  server.script(replyWith({ carrier: "principle", benefit: "Less rework.", topics: "low" }));
  await start(lessons.review(await pending()));
  expect(await pending()).toMatchObject([
    {
      review: {
        carrier: "principle",
        benefit: "Less rework.",
        missing: ["verify"],
        reusability: { topics: "low" },
      },
    },
  ]);
  expect(lessons.review(await pending()).requests).toEqual([]);
});

test("an undo, a rejected hunk, another type and a ruling each ask why, until switched off", async () => {
  const { razor, server, start, pending } = await setUp({
    "Mine.md": "## A\n\nOld.\n",
    "Other.md": "Text.",
  });
  const asked = [];
  razor.subscribe(
    (topic) => topic === "correction" && asked.push(razor.get(Corrections).latest.kind),
  );
  const [, body] = await start(
    razor.get(Authoring).create([{ name: "Flow", nodeType: "Mechanism", suggestedType: "Entity" }]),
  );
  await razor.log.settle(await razor.undo.byId(body.taskId));
  await start(await razor.get(DuplicateResolver).distinct([["Mine.md", "Other.md"]]));
  server.script(rewriting({ A: "New." }));
  const [held] = await start(await razor.get(Editing).revise("Mine.md", { instruction: "Renew" }));
  await razor.reviews.reject(held.taskId);
  expect(asked).toEqual(["type", "undo", "distinct", "rejection"]);
  expect(await pending()).toEqual([]);

  await razor.get(Corrections).explain("It lost my wording");
  expect(await pending()).toMatchObject([
    {
      origin: "correction",
      signal: "It lost my wording",
      alternatives: ["The proposal: New."],
      context: { taskId: held.taskId },
    },
  ]);
  expect((await pending())[0].context.keyDecisions).toContain("You cancelled the task.");

  await razor.settings.update((all) => ({ ...all, lessons: { ...all.lessons, askWhy: false } }));
  await start(
    await razor.get(DuplicateResolver).distinct([["Mine.md", "Concepts/Mechanisms/Flow.md"]]),
  );
  expect(await razor.get(Corrections).unexplained()).toBeNull();
});

test("a corrected claim and a merge become candidates, with no extra call", async () => {
  const claim = "Water boils at 50 degrees at sea level.";
  const sources = [
    { url: "https://example.org/", title: "Water", quote: "Water boils at 100 degrees." },
  ];
  const run = {
    judged: [{ claim, verdict: "refuted", reason: "", sources, key: "0" }],
    setup: "0",
    at: "2026-01-01T00:00:00.000Z",
    fingerprint: "0",
    isWholeNote: true,
    language: "en",
  };
  const { razor, server, start, pending } = await setUp({
    "Water.md": withRun(`## Facts\n\n${claim}\n`, run),
    "A.md": nodeText(),
    "B.md": nodeText(),
  });
  server.script(rewriting({ Facts: "Water boils at 100 degrees at sea level." }));
  const held = await start(
    await razor.get(Editing).revise("Water.md", { instruction: "Correct it" }),
  );
  await razor.reviews.accept(held[0].taskId);
  await razor.log.settle(held);
  await start(await razor.get(DuplicateResolver).keep("A.md", ["B.md"]));
  expect(await pending()).toMatchObject([
    { origin: "task", alternatives: [claim], signal: expect.stringContaining("100 degrees") },
    { origin: "task", decision: "B and A are one concept" },
  ]);
  expect(server.requests).toHaveLength(1);
});
