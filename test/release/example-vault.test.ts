import { join } from "node:path";
import { expect, test } from "vitest";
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
  expect((await razor.duplicates.scan()).clusters).toMatchObject([
    { members: ["Concepts/Entities/Entropy.md", "Inbox/Entropy (lecture).md"] },
  ]);
  expect(await razor.lessons.inbox()).toMatchObject({ pending: { length: 1 }, malformed: [] });
  expect(await razor.lessons.forNote("Inbox/Boiling point.md")).toHaveLength(1);
  expect(await razor.consistency.guides()).toEqual({
    map: "Concepts/Map.md",
    principles: "Concepts/Principles.md",
  });
});
