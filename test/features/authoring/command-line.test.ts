import { describe, expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";
import { edits, rewriting } from "../../support/edit-replies";

const LONG = "Heat flows from hot bodies to cold ones, and never the other way of its own accord.";
const NOTE = `## One\n\n${LONG} ${LONG}\n\n## Two\n\nOld.\n`;

async function commandLine(files = {}) {
  const [vault, server] = [tempVault(files), await testServer()];
  const run = (...args: string[]) => runCli(vault, [...args, "--json"], { server });
  return { vault, server, run };
}

test("--yes leaves a shrinking revision held, and its other hunk can be accepted later", async () => {
  const { vault, server, run } = await commandLine({ "Heat.md": NOTE });
  server.script(rewriting({ One: "Heat flows.", Two: "New." }));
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

describe("--text", () => {
  const QUERY = "```dataview\nLIST Teh\n```";
  const OWN = `---\nrating: 5\n---\n\n### Teh water\n\n${QUERY}\n`;

  async function revising(given: string | Buffer, ...flags: string[]) {
    const vault = tempVault({ "A.md": OWN, "new.txt": given });
    const result = await runCli(vault, ["revise", "A", "--text", "new.txt", "--json", ...flags]);
    return { ...result, note: vault.read("A.md") };
  }

  test.each([
    ["a body", `### The water\n\n${QUERY}`],
    [
      "one that Windows saved",
      `\uFEFF\r\n### The water\r\n\r\n${QUERY.replaceAll("\n", "\r\n")}\r\n\r\n`,
    ],
    ["a copy of the whole note", OWN.replace("Teh", "The")],
  ])("takes %s, with no model", async (_, given) => {
    expect(await revising(given, "--yes")).toMatchObject({
      code: 0,
      note: OWN.replace("Teh", "The"),
    });
  });

  test("refuses a copy of the note whose properties were changed", async () => {
    const { code, json, note } = await revising(OWN.replace("5", "4"), "--yes");
    expect([code, json.tasks[0].reason.code, note]).toEqual([1, "text-has-properties", OWN]);
  });

  test("--yes never accepts a change to the user's query", async () => {
    const { code, note, stderr } = await revising(OWN.replaceAll("Teh", "The"), "--yes");
    expect([code, note]).toEqual([1, OWN]);
    expect(stderr).toMatch(/@@ 2: Teh water \(! Changes code.*\n-LIST Teh\n\+LIST The/);
  });

  test.each([
    ["empty-input", " \n"],
    ["not-utf8", Buffer.from([0xff, 0xfe, 0x41, 0])],
  ])("refuses a file with %s", async (problem, given) => {
    const { code, json, note } = await revising(given, "--yes");
    expect([code, json.error.code, note]).toEqual([1, problem, OWN]);
  });

  test.each([[["--text", "A.md", "Tidy it"]], [[]], [["--text", "A.md", "--section", "x"]]])(
    "%j is wrong usage",
    async (rest) => {
      expect((await runCli(tempVault({ "A.md": OWN }), ["revise", "A", ...rest])).code).toBe(2);
    },
  );

  test("an overlap is shown with both texts, and the words that differ", async () => {
    const vault = tempVault({ "A.md": "Heat is old.\n", "new.txt": "Heat is new." });
    const { json } = await runCli(vault, ["revise", "A", "--text", "new.txt", "--json"]);
    const [{ taskId }] = json.tasks;
    vault.write("A.md", "Heat is mine.\n");
    const shown = "  Yours:\n  | Heat is ⟦mine⟧.\n  The task's:\n  | Heat is ⟦new⟧.";
    expect((await runCli(vault, ["queue", "review", taskId, "--accept", "all"])).stderr).toContain(
      shown,
    );
    expect((await runCli(vault, ["queue", "review", taskId])).stdout).toContain(shown);
  });

  test("a merge that changes a number is held, and says why", async () => {
    const files = { "A.md": "The dose is 500 mg.\n", "B.md": "The dose is 75 mg.\n" };
    const vault = tempVault(files);
    const { code, json, stderr } = await runCli(vault, [
      "merge",
      "A",
      "B",
      "--text",
      "A.md",
      "--yes",
      "--json",
    ]);
    expect([code, vault.picture()]).toEqual([1, files]);
    expect(json.losses).toEqual([
      {
        kind: "text",
        path: "B.md",
        text: "The dose is 75 mg.",
        coveredBy: "The dose is 500 mg.",
        differs: ["number"],
      },
    ]);
    expect(stderr).toContain("! They differ in a number");
  });
});

test("a change to two sections is shown under the heading of each", async () => {
  const note = "## Parts\n\n- A disc\n\n## Examples\n\n- The KP-3\n";
  const given = `${note.replace("disc", "disc\n- A nozzle[^1]")}- Dosing[^1]\n\n[^1]: A leaflet.\n`;
  const vault = tempVault({ "A.md": note, "new.txt": given });
  const { json } = await runCli(vault, ["revise", "A", "--text", "new.txt", "--json"]);
  expect((await runCli(vault, ["queue", "review", json.tasks[0].taskId])).stdout).toContain(
    "@@ 1: Parts\n+- A nozzle[^1]\n@@ 1: Examples\n+- Dosing[^1]\n",
  );
});

test.each([
  ["en_US.UTF-8", "Nothing was changed in Heat"],
  ["zh_CN.UTF-8", "“Heat”没有任何改动"],
])("a revision with no edits says so in %s, and one with edits does not", async (LANG, said) => {
  const { vault, server } = await commandLine({ "Heat.md": NOTE });
  server.script(edits(), rewriting({ Two: "Old. And new." }));
  const revise = (asked: string) =>
    runCli(vault, ["revise", "Heat", asked, "--yes"], { server, env: { LANG } });
  expect(await revise("Tidy it")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(said),
  });
  expect((await revise("Add to it")).stdout).not.toContain(said);
  expect(vault.read("Heat.md")).toContain("And new.");
});

test.each([
  ["en_US.UTF-8", "Nothing was changed in Heat. The model says: "],
  ["zh_CN.UTF-8", "“Heat”没有任何改动。模型的说明："],
])("a model's reason for no edits is shown in %s, as one line of text", async (LANG, said) => {
  const { vault, server } = await commandLine({ "Heat.md": NOTE });
  server.script(edits({ whyNone: "It has\nno \u001b[2Jtypos." }));
  const { stdout } = await runCli(vault, ["revise", "Heat", "Fix typos", "--yes"], {
    server,
    env: { LANG },
  });
  expect(stdout).toContain(`${said}“It has no [2Jtypos.”\n`);
  expect(vault.read("Heat.md")).toBe(NOTE);
});
