import { expect, test } from "vitest";
import { selectPassages } from "../../../src/core/evidence/passage-selection";

const TEXTS = [
  "Owls have eyes.",
  "Owls are mostly brown.",
  "They hunt after dark.",
  "Owls have eyes.",
];
const passages = TEXTS.map((text) => ({ origin: { title: "Owl", path: "Owl.md" }, text }));
const query = { subject: "Birds", claim: "Owls are mostly nocturnal." };
const select = async (embedder, given = passages) => {
  const options = { count: 6, embedder, signal: new AbortController().signal };
  return (await selectPassages(query, given, options)).map(({ text }) => text);
};
const knowsNight = {
  batchSize: 2,
  embed: async (texts) => ({
    vectors: texts.map((text) => Float32Array.from(/dark|noct/.test(text) ? [1, 0] : [0, 1])),
  }),
};

test("by words alone, the most shared words come first, and each sentence once", async () => {
  expect(await select(null)).toEqual([TEXTS[1], TEXTS[0], TEXTS[2]]);
});

test("meaning finds a passage that shares no word with the claim", async () => {
  expect((await select(knowsNight))[0]).toBe("They hunt after dark.");
});

test("one passage, or none, needs no comparison", async () => {
  expect(await select(knowsNight, passages.slice(0, 1))).toEqual([TEXTS[0]]);
  expect(await select(knowsNight, [])).toEqual([]);
});
