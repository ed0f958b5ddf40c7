import { expect, test } from "vitest";
import { simulateSecrecy } from "./secrecy";
import { simulate } from "./simulate";

const FIRST = Number(process.env.RAZOR_SEED ?? 1);

test("random actions, edits, faults and restarts break none of the ten rules", async () => {
  let [writes, deaths, decided] = [0, 0, 0];
  for (let seed = FIRST; seed < FIRST + 150; seed++) {
    const { breaches, story, writes: made } = await simulate(seed);
    expect(breaches, `seed ${seed}: ${story.join(", ")}`).toEqual([]);
    writes += made;
    deaths += story.filter((step) => step === "(died)").length;
    decided += story.filter((step) => step === "(decided)").length;
  }
  expect(Math.min(writes / 5, deaths)).toBeGreaterThan(50);
  expect(decided).toBeGreaterThan(5);
});

test("under changing rules, damage, renames and rewinds, no secret is sent and no cap is passed", async () => {
  let calls = 0;
  for (let seed = FIRST; seed < FIRST + 100; seed++) {
    const { breaches, story, calls: made } = await simulateSecrecy(seed);
    expect(breaches, `seed ${seed}: ${story.join(", ")}`).toEqual([]);
    calls += made;
  }
  expect(calls).toBeGreaterThan(300);
});

test("a seed gives the same story each time", async () => {
  expect(await simulate(FIRST)).toEqual(await simulate(FIRST));
});
