import { expect, test } from "vitest";
import { Linking } from "../../../../src/core/engine/linking";
import { openRazor } from "../../../support/open-razor";
import { tempVault } from "../../../support/temp-vault";

test("links the first mention, and writes a link to a page", async () => {
  const vault = tempVault({ "Physics/Heat engine.md": "A machine.", "Papers/a b.pdf": "" });
  const linking = (await openRazor(vault)).get(Linking);
  const { text } = await linking.linkMentions(
    "New.md",
    "`heat engine` A heat engine, a heat engine.",
  );
  expect(text).toBe("`heat engine` A [[Heat engine|heat engine]], a heat engine.");
  const write = await linking.writer("New.md");
  expect(write({ path: "Papers/a b.pdf", page: 3 }, "p. 3")).toBe("[[a b.pdf#page=3|p. 3]]");
  expect(write({ path: "Papers/a b.pdf" }, "[x]")).toBe("[\\[x\\]](a%20b.pdf)");
});
