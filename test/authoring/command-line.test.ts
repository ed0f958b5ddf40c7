import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { testServer } from "../support/open-razor";
import { hasPublicData, publicData } from "../support/public-data";
import { runCli } from "../support/run-cli";
import { nodeText, tempVault } from "../support/temp-vault";

const LONG = "Heat flows from hot bodies to cold ones, and never the other way of its own accord.";
const NOTE = `## One\n\n${LONG} ${LONG}\n\n## Two\n\nOld.\n`;

async function commandLine(files = {}) {
  const [vault, server] = [tempVault(files), await testServer()];
  const run = (...args: string[]) => runCli(vault, [...args, "--json"], { server });
  return { vault, server, run };
}

test("--yes leaves a shrinking revision held, and its other hunk can be accepted later", async () => {
  const { vault, server, run } = await commandLine({ "Heat.md": NOTE });
  const sections = [
    { heading: "One", text: "Heat flows." },
    { heading: "Two", text: "New." },
  ];
  server.script({ value: { sections } });
  const held = await run("revise", "Heat", "Tidy it", "--yes");
  const [{ taskId, status }] = held.json.tasks;
  expect([held.code, status]).toEqual([1, "Paused"]);
  expect(held.stderr).toContain(`queue review ${taskId}`);
  expect((await run("queue", "review", taskId, "--yes")).code).toBe(1);
  expect((await run("queue", "review", taskId, "--accept", "3")).code).toBe(2);
  expect((await run("queue", "review", taskId, "--accept", "all", "--preview")).code).toBe(2);
  expect(vault.read("Heat.md")).toBe(NOTE);

  expect((await run("queue", "review", taskId, "--accept", "2")).code).toBe(0);
  expect(vault.read("Heat.md")).toBe(NOTE.replace("Old.", "New."));
});

test("--preview cuts a long list of notes short, and its JSON does not", async () => {
  const sources = Array.from({ length: 30 }, (_, at) => [`Sources/${at}.md`, LONG]);
  const { vault, server, run } = await commandLine({
    "Heat.md": NOTE,
    ...Object.fromEntries(sources),
  });
  const verify = ["verify", "Heat", "--evidence", "vault:Sources", "--preview"];
  expect((await runCli(vault, verify, { server })).stdout).toContain("and 11 more");
  expect((await run(...verify)).json.sentInFull).toHaveLength(31);
});

test("--preview names what would be sent, and sends and writes nothing", async () => {
  const files = { "Book.md": "Text.", "Heat pump.md": nodeText() };
  const { vault, server, run } = await commandLine(files);
  expect((await run("create", "heat", "--from", "Book", "--preview")).json).toMatchObject({
    destinations: [{ isLocal: true }],
    sentInFull: ["Book.md"],
    sentByName: ["Heat pump.md"],
  });
  expect([server.requests, vault.picture()]).toEqual([[], files]);
});

test("abstract puts notes under a concept that has a note already", async () => {
  const { vault, run } = await commandLine({ "A.md": "One.", "Physics.md": "Mine." });
  const { code } = await run("abstract", "A", "--type", "Domain", "--name", "physics", "--yes");
  expect(code).toBe(0);
  expect(vault.picture()).toEqual({
    "A.md": '---\nparents:\n  - "[[Physics]]"\n---\nOne.',
    "Physics.md": "Mine.",
  });
});

test("an empty argument does not adopt the whole vault", async () => {
  const { vault, run } = await commandLine({ "A.md": "One." });
  expect((await run("adopt", "", "--type", "Entity")).code).toBe(1);
  expect(vault.read("A.md")).toBe("One.");
});

test.skipIf(!hasPublicData)(
  "adopt, complete, deepen, revise and tree on a real vault are undone to the byte",
  async () => {
    const { vault, run } = await commandLine();
    const archive = publicData("vaults", "lextoumbourou-notes.tar.gz");
    execFileSync("tar", ["-xzf", archive, "--strip-components=1", "-C", vault.root]);
    const before = vault.picture();
    const notes = Object.keys(before).filter((path) => path.endsWith(".md") && path[0] !== ".");
    const chosen = notes.filter((_, position) => position % 100 === 10);

    const adopted = await run("adopt", ...chosen, "--type", "Theory");
    expect(adopted.json.notes).toHaveLength(chosen.length);
    const [note] = chosen;
    for (const command of [
      ["generate", note],
      ["deepen", note, "--limit", "2"],
      ["revise", note, "Tidy it", "--from", chosen[1]],
      ["tree", note],
    ]) {
      expect(await run(...command, "--yes")).toMatchObject({ code: 0 });
    }
    expect((await run("undo", "--all", "--yes")).code).toBe(0);
    expect(vault.picture()).toEqual(before);
  },
  180_000,
);
