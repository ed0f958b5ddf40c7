import { expect, test } from "vitest";
import { apiOf } from "../../src/app/api";
import { openRazor, testServer } from "../support/open-razor";
import { nodeText, tempVault } from "../support/temp-vault";

async function setUp() {
  const vault = tempVault({ "Heat.md": nodeText(), "A.md": "One.\n", "B.md": "Two.\n" });
  const server = await testServer();
  return { vault, server, api: apiOf(await openRazor(vault, { server })) };
}

test.each([
  { command: "create", concepts: ["Ebb"], type: null },
  { command: "create", concepts: ["Ebb"], type: "Entity", stub: true },
  { command: "generate", note: "Heat.md" },
  { command: "revise", note: "A.md", instruction: "Shorten" },
  { command: "merge", keep: "A.md", others: ["B.md"] },
])("%j is estimated with no call and no change", async (request) => {
  const { vault, server, api } = await setUp();
  const before = vault.picture();
  expect((await api.estimate(request)).tokens).toBeGreaterThan(0);
  expect([vault.picture(), server.requests]).toEqual([before, []]);
});

test.each([
  [{ command: "generate", note: "Absent.md" }, "note-not-found"],
  [{ command: "revise", note: "A.md" }, "usage"],
  [{ command: "merge", keep: "A.md", others: [] }, "usage"],
  [{ command: "merge", keep: "A.md", others: ["B.md"], text: "Body.md" }, "usage"],
])("%j is refused as %s", async (request, code) => {
  const { api } = await setUp();
  await expect(api.estimate(request)).rejects.toMatchObject({ problem: { code } });
});
