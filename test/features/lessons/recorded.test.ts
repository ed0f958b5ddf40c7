import { expect, test } from "vitest";
import { LESSONS, ratesOf, widened } from "../../../bench/lessons/rates";
import { deposit } from "../../fixtures/recordings/conflicts.json";
import { FOLDER, lessonNote, setUp } from "./harness";

test("a capable model's lessons reach nine related tasks in ten, and under one unrelated in ten", () => {
  const rates = ratesOf(LESSONS.filter(({ prompt }) => prompt === "lists"));
  const share = ({ reached, of }) => reached / of;
  expect(share(rates.related)).toBeGreaterThanOrEqual(0.9);
  expect(share(rates.nearMisses)).toBeLessThan(0.1);
  expect(share(rates.others)).toBeLessThan(0.01);
});

test("the words that a capable model adds let lessons of 0.1.0 reach far more of their tasks", () => {
  const old = LESSONS.filter((lesson) => lesson.widened);
  const [before, after] = [ratesOf(old), ratesOf(old.map(widened))];
  expect(after.related.reached / before.related.reached).toBeGreaterThan(1.4);
  expect(after.others.reached / after.others.of).toBeLessThan(0.01);
});

test("a capable model's screening finds a rival in another language", async () => {
  const notes = LESSONS.map(({ name, whenToLoad, remark }) => [
    `${FOLDER}/${name.replace(/[/:]/g, " ")}.md`,
    lessonNote(whenToLoad, remark),
  ]);
  const { server, planAll } = await setUp({ ...Object.fromEntries(notes), "A.md": deposit.note });
  server.handle(({ schemaName }) => ({ value: deposit.replies[schemaName] }));
  expect((await planAll()).items[0].relations).toMatchObject([
    { path: expect.stringContaining("天文单位"), resolution: "replace" },
  ]);
  expect(server.requests).toHaveLength(4);
});
