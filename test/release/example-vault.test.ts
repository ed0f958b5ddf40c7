import { join } from "node:path";
import { expect, test } from "vitest";
import { Consistency } from "../../src/features/consistency/consistency";
import { DuplicateFinder } from "../../src/features/duplicates/duplicate-finder";
import { Lessons } from "../../src/features/lessons/lessons";
import { openRazor } from "../support/open-razor";
import { pictureOf } from "../support/picture";
import { tempVault } from "../support/temp-vault";

test("the example vault shows what its first note promises", async () => {
  const razor = await openRazor(
    tempVault(pictureOf(join(import.meta.dirname, "../../examples/vault"))),
  );
  expect(await razor.inspector.status()).toMatchObject({
    stubs: ["Concepts/Mechanisms/Thermal conduction.md"],
    faults: [],
  });
  expect((await razor.get(DuplicateFinder).scan()).clusters).toMatchObject([
    { members: ["Concepts/Entities/Entropy.md", "Inbox/Entropy (lecture).md"] },
  ]);
  expect(await razor.get(Lessons).inbox()).toMatchObject({ pending: { length: 1 }, malformed: [] });
  expect(await razor.get(Lessons).forNote("Inbox/Boiling point.md")).toHaveLength(1);
  expect(await razor.get(Consistency).guides()).toEqual({
    map: "Concepts/Map.md",
    principles: "Concepts/Principles.md",
  });
});
