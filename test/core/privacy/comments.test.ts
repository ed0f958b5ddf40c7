import fc from "fast-check";
import { expect, test } from "vitest";
import {
  visiblePartOf,
  withoutComments,
  withPlaceholders,
} from "../../../src/core/notes/hidden-text";
import { Authoring } from "../../../src/features/authoring/authoring";
import { adoptionJob } from "../../../src/features/authoring/adoption-task";
import { Editing } from "../../../src/features/authoring/editing";
import { Consistency } from "../../../src/features/consistency/consistency";
import { reworkOf } from "../../../src/features/consistency/rework";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { FactChecker } from "../../../src/features/facts/fact-checker";
import recording from "../../fixtures/recordings/comments.json";
import { changing } from "../../support/edit-replies";
import { nodeText } from "../../support/temp-vault";
import { excluding, withRemoteModel } from "./harness";

test.each([
  ["A %%z%% b", "A  b"],
  ["A\n\n%%\nz\n\n# z\n%%\nb", "A\n\n\nb"],
  ["A <!-- z\n\nz --> b", "A  b"],
  ["A\n\n%% z, never closed\n\nz", "A\n\n"],
  ["100%% sure %%z%% b", "100%% sure  b"],
  ["100%% sure.\n\n%%\nz\n%% 50%% b", "100 b"],
  ["In 2020%%\nz\n%%\nb", "In 2020\nb"],
  ["A %%z `x%% b `y` %%z%% c", "A "],
  ["In 2020%% z %% b", "In 2020 b"],
  ["    - a %%z%%", "    - a "],
  ["```ad-note\na %%z%%\n```", "```ad-note\na \n```"],
  ["$5 %%z%% 6$", "$5  6$"],
  ["`%%a%%`\n\n```mermaid\n%% a\n```\nb", "`%%a%%`\n\n```mermaid\n%% a\n```\nb"],
])("%j is sent as %j", (text, visible) => {
  expect(withoutComments(text)).toBe(visible);
});

test.each([
  ["z1%% b %%z2", " b "],
  ["a %%z", "a "],
  ["%%z1%%", "z1"],
])("the selection %j is sent as %j", (selection, visible) => {
  expect(visiblePartOf("a %%z1%% b %%z2%% c", selection)).toBe(visible);
});

test("placeholders give back every byte", () => {
  const piece = fc.constantFrom("%%", "%", "1", "2", "`", "\r\n", "\n", "<!--", "-->", "a ", "```");
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const { text, restore, offsetOf } = withPlaceholders(pieces.join(""), 0);
      expect(restore(text)).toBe(pieces.join(""));
      expect(offsetOf(pieces.join("").length)).toBe(text.length);
    }),
    { numRuns: 3_000 },
  );
});

const LONG = `%%\r\n${"Zorb, at length.\r\n\r\n## Zorb\r\n".repeat(600)}%%`;

test("a revision sees no comment, however long, and each comes back byte for byte", async () => {
  const text = `# Title %%Zorb%%\r\n\r\nTeh %%Zorb\r\ntwo%% water <!-- Zorb -->\r\n\r\n${LONG}\r\n\r\nEnd.\r\n`;
  const { razor, revise, server, vault, sent } = await withRemoteModel(
    { "A.md": text },
    {},
    { contextTokens: 4_000 },
  );
  server.script(changing([2, "", "The %%2%% water %%3%%"]));
  const [task] = await revise("A.md", { instruction: "Fix typos, and keep each %% mark" });
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  expect(vault.read("A.md")).toBe(text.replace("Teh", "The"));
  expect(sent()).toContain("keep each %% mark");
  expect(sent()).not.toContain("Zorb");
});

test("no other request holds a comment, or a piece of one", async () => {
  const body = `Heat flows from hot to cold. %%Zorb%% See [[Cold]].\n\n${LONG}\n`;
  const { razor, start, embedAll, sent, server } = await withRemoteModel({
    "Heat.md": nodeText() + body,
    "Cold.md": body,
    "Warm.md": body.replace("hot", "warm"),
    "Sources/Book.md": body,
  });
  const authoring = razor.get(Authoring);
  const editing = razor.get(Editing);
  const resolver = razor.get(DuplicateResolver);
  const facts = razor.get(FactChecker);
  const consistency = razor.get(Consistency);
  const sources = [{ path: "Cold.md" }, { path: "Warm.md", excerpt: "orb%% See" }];
  await start(editing.generate("Heat.md"));
  await start(authoring.create([{ name: "Engine", nodeType: "Entity", sources }]));
  await start(authoring.identifyAbove(["Cold.md"]));
  await start(adoptionJob((await editing.planAdoption(["Sources/Book.md"], null)).notes));
  await start(facts.verify("Warm.md", { evidence: { kind: "vault", folder: "Sources" } }));
  await start(consistency.check("Warm.md"));
  await start(resolver.merge("Cold.md", ["Warm.md"]));
  await embedAll();
  expect(new Set(server.requests.map(({ schemaName }) => schemaName)).size).toBe(7);
  expect(server.embeddingRequests).toHaveLength(1);
  expect(sent()).not.toMatch(/Z?orb\b/);
});

test.each([
  ["A %%z%% teh [[Zorb]].", "A %% 1 %% the [[withheld note 1]]."],
  ["A %%z%% teh [[Zorb]].", "A %%1%% the withheld note 1."],
  ["A %%z%% teh [[Zorb]].", "A %%1%% the [[withheld note 1]] [[withheld note 2]]."],
  ["Teh water %%z\n\nz", "The water %%1%% boils."],
])("in %j, the reply %j is asked for again", async (text, reply) => {
  const files = { "A.md": text, "Diary/Zorb.md": "" };
  const { revise, server } = await withRemoteModel(files, excluding("Diary"));
  server.handle(() => changing([1, "", reply]));
  expect(await revise("A.md")).toMatchObject([{ reason: { code: "invalid-reply" } }]);
});

test("what is taken from a review to rework it holds no comment", async () => {
  const { razor, revise, server } = await withRemoteModel({
    "A.md": "Intro %%first\nZorb second%% teh water %%Zorb%% boils.\n",
  });
  server.script(changing([1, "teh", "the"]));
  const [{ taskId }] = await revise("A.md");
  const { draft } = await reworkOf(razor, await razor.reviews.open(taskId));
  expect(draft).toBe("the water  boils.");
});

test("a capable model's revision leaves the comments and the withheld link in place", async () => {
  const { text, instruction, reply } = recording;
  const files = { "熵.md": text, "Diary/日记一则.md": "" };
  const { razor, revise, server, vault, sent } = await withRemoteModel(files, excluding("Diary"));
  server.script({ value: reply });
  const [task] = await revise("熵.md", { instruction });
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  expect(sent()).not.toMatch(/没懂|私人备注|日记一则/);
  expect(vault.read("熵.md")).toBe(
    reply.changes.reduce((note, { find, replace }) => note.replace(find, replace), text),
  );
});
