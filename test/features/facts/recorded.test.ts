import { expect, test } from "vitest";
import { factsIn } from "../../../src/features/facts/section";
import recording from "../../fixtures/recordings/facts.json";
import { IN_SOURCES, openWith, verify } from "./harness";

async function replayed(path: keyof typeof recording.replies) {
  const { vault, razor, server } = await openWith(recording.files);
  server.script({ value: recording.replies[path] });
  await verify(razor, IN_SOURCES, path);
  expect(server.requests).toHaveLength(1);
  const { findings, skipped } = factsIn(vault.read(path));
  const refuted = findings
    .filter(({ verdict }) => verdict === "refuted")
    .map(({ claim, sources }) => [claim, sources[0].quote]);
  return { note: vault.read(path), findings, refuted, kinds: skipped.map(({ kind }) => kind) };
}

test("errors in a table, a short item and behind a pronoun are refuted, and a recipe and a sum are skipped", async () => {
  const { findings, refuted, kinds } = await replayed("Solder.md");
  expect(refuted).toEqual([
    ["Grams in each cm³ | 9.1", "density | 7.3"],
    ["Brass", "Brass is copper and zinc, and nothing else."],
    ["It melts at 232 °C.", "It melts at 327 °C."],
  ]);
  expect(findings.filter(({ verdict }) => verdict === "supported")).toHaveLength(5);
  expect(findings.filter(({ reason }) => reason === "")).toEqual([]);
  expect(kinds).toEqual([
    "opinion",
    ...Array(4).fill("instruction"),
    "example",
    "question",
    "fragment",
  ]);
});

test("a Chinese note is checked against an English source, and answered in Chinese", async () => {
  const { note, refuted } = await replayed("锡.md");
  expect(refuted).toEqual([
    ["它的熔点是 900 摄氏度。", "It melts at 232 °C."],
    ["方铅矿", "Most of it is smelted from cassiterite."],
  ]);
  expect(note).toMatch(
    /\*\*已驳斥\*\* · \d+年\d+月\d+日 · 它的熔点.*\n {2}- \*\*理由\*\* · 锡的熔点是 232/,
  );
});
