import { expect, test } from "vitest";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { open } from "./harness";

const TEXT = "A coarse igneous rock.";

async function survivorOf(files: Record<string, string>, more = {}) {
  const { razor } = await open({ ...files, ...more });
  return (await razor.get(DuplicateResolver).compare(Object.keys(files))).survivor;
}

test.each([
  ["Granite", "Granite 1"],
  ["Granite", "Granite (2)"],
  ["Granite", "Granite copy"],
  ["Granite", "Granite (conflicted copy 2026-01-02)"],
  ["花岗岩", "花岗岩 1"],
  ["花岗岩", "花岗岩 副本"],
])("%s is suggested over a longer and more linked %s", async (original, copy) => {
  const files = { [`${copy}.md`]: `${TEXT} It is hard.`, [`${original}.md`]: TEXT };
  expect(await survivorOf(files, { "Index.md": `[[${copy}]]` })).toBe(`${original}.md`);
});

test("a number that belongs to the name costs nothing, and an empty original is not kept", async () => {
  expect(await survivorOf({ "Landing.md": "Short.", "Apollo 11.md": TEXT })).toBe("Apollo 11.md");
  expect(await survivorOf({ "Granite.md": "", "Granite 1.md": TEXT })).toBe("Granite 1.md");
});
