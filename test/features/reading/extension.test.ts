import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksOf } from "../../../src/core/notes/blocks";
import { withBlocksAt } from "../../../src/features/reading/write/insertion";
import { edits } from "../../support/edit-replies";
import { runCli } from "../../support/run-cli";
import { nodeText } from "../../support/temp-vault";
import { GEYSER, setUp } from "./harness";

const ADDED = "It erupts at intervals.";
const FOOTNOTE = `“${GEYSER}” — [[Paper]]`;

async function extended(note: string, reply = {}, flags = ["--yes"]) {
  const ready = await setUp({ "Paper.md": `${GEYSER}\n`, "Geyser.md": note });
  const quotations = [
    { mark: "q1", passage: 1, quote: GEYSER },
    { mark: "q2", passage: 1, quote: "Geysers are heated by lightning every night." },
  ];
  ready.own["reading-comparison"] = () => ({ value: { pairs: [] } });
  ready.own.extension = () => ({
    value: {
      quotations,
      additions: [{ section: 1, text: `${ADDED}[^q1]` }],
      disagreements: [],
      ...reply,
    },
  });
  const run = await ready.read("Paper", ...flags);
  return { ...ready, run, text: ready.vault.read("Geyser.md") };
}

test.each([
  [
    "prose",
    "Mine.\n\n## Trips\n\nIceland.\n",
    `Mine.\n\n${ADDED}[^1]\n\n## Trips\n\nIceland.\n\n[^1]: ${FOOTNOTE}\n`,
  ],
  ["a list", "* Mine.\n  * Deep.\n", `* Mine.\n  * Deep.\n* ${ADDED}[^1]\n\n[^1]: ${FOOTNOTE}\n`],
  ["steps", "1. Heat.\n2. Boil.\n", `1. Heat.\n2. Boil.\n\n${ADDED}[^1]\n\n[^1]: ${FOOTNOTE}\n`],
  ["tasks", "- [ ] Visit.\n", `- [ ] Visit.\n\n${ADDED}[^1]\n\n[^1]: ${FOOTNOTE}\n`],
  ["a block id", "Mine.\n\n^abc\n", `Mine.\n\n^abc\n\n${ADDED}[^1]\n\n[^1]: ${FOOTNOTE}\n`],
  [
    "footnotes",
    "Mine.[^1]\n[^1]: Own.\n",
    `Mine.[^1]\n\n${ADDED}[^2]\n\n[^1]: Own.\n\n[^2]: ${FOOTNOTE}\n`,
  ],
  [
    "a BOM and CRLF",
    "\uFEFF---\r\na: 1 # c\r\n---\r\nMine.",
    `\uFEFF---\r\na: 1 # c\r\n---\r\nMine.\r\n\r\n${ADDED}[^1]\r\n\r\n[^1]: ${FOOTNOTE}\r\n`,
  ],
  [
    "credits",
    "Mine.\n\n---\n\nThanks.\n",
    `Mine.\n\n${ADDED}[^1]\n\n---\n\nThanks.\n\n[^1]: ${FOOTNOTE}\n`,
  ],
  ["nothing", "", `${ADDED}[^1]\n\n[^1]: ${FOOTNOTE}\n`],
])("an addition to a note with %s keeps every byte of it", async (_, note, wanted) => {
  expect((await extended(note)).text).toBe(wanted);
});

test("only a sentence whose quotation is found, and is not in the note already, is added", async () => {
  const text = `Lightning heats it.[^q2] It is blue. ${ADDED}[^q1]`;
  const { text: after } = await extended("Mine.\n", { additions: [{ section: 1, text }] });
  expect(after).toBe(`Mine.\n\n${ADDED}[^1]\n\n[^1]: ${FOOTNOTE}\n`);
  expect((await extended(after)).text).toBe(after);
});

test("additions that cannot be confirmed leave the concept open", async () => {
  const additions = [{ section: 1, text: "Lightning heats it.[^q2]" }];
  const { text, read } = await extended("Mine.\n", { additions });
  expect([text, (await read("Paper", "--list")).json.concepts[0].action]).toEqual([
    "Mine.\n",
    "extend",
  ]);
});

test("a disagreement with two of the note's sentences quotes both", async () => {
  const noteSays = "A geyser flows steadily. It never stops at all.";
  const disagreements = [{ noteSays, sourceSays: "It pauses.[^q1]" }];
  const { text } = await extended(`${noteSays}\n`, { disagreements });
  expect(text.match(/This note: .*/g)).toEqual([
    "This note: “A geyser flows steadily.”",
    "This note: “It never stops at all.”",
  ]);
});

test("our remark that the sources are silent gives way, and an Evergreen returns to Draft", async () => {
  const body = "\n# Geyser\n\n## Definition\n\n*Not found in the sources.*\n";
  const { text } = await extended(nodeText({ nodeState: "Evergreen" }) + body);
  expect(text).toMatch(/nodeState: Draft[^]*## Definition\n\nIt erupts at intervals\.\[\^1\]\n/);
});

test("a section on which earlier sources were silent is begun in its place", async () => {
  const silent = "notInSources:\n  - Classification\n  - States\n  - Counterexamples\n---";
  const head = nodeText({ nodeState: "Draft" }).replace(/---\n$/, `${silent}\n`);
  const body = "\n# Geyser\n\n## Definition\n\nA spring.\n\n## Examples\n\nStrokkur.\n";
  const additions = [5, 3, 1].map((section) => ({ section, text: `Fact ${section} holds.[^q1]` }));
  const { text, vault, cli } = await extended(head + body, { additions });
  expect(text).toContain("notInSources:\n  - States\n---");
  expect(text.slice(text.indexOf("## ")).split("\n\n")).toEqual([
    ...["## Definition", "A spring.", "Fact 1 holds.[^1]"],
    ...["## Classification", "Fact 3 holds.[^1]", "## Examples", "Strokkur."],
    ...["## Counterexamples", "Fact 5 holds.[^1]", `[^1]: ${FOOTNOTE}\n`],
  ]);
  await cli("undo", "--last");
  expect(vault.read("Geyser.md")).toBe(head + body);
});

test("a new note lacks only what its source does, also after a revision", async () => {
  const { vault, read, cli, own } = await setUp({ "Paper.md": `${GEYSER}\n` });
  await read("Paper", "--yes");
  const path = "Concepts/Entities/Geyser.md";
  expect(vault.read(path).match(/^## .*|Not found/gm)).toEqual(["## Definition"]);
  const insertions = [{ after: 3, text: "## Examples\n\nStrokkur, in Iceland." }];
  own.revision = () => edits({ insertions });
  await cli("revise", "Geyser", "Add a place", "--yes");
  expect(vault.read(path).match(/.*Examples/g)).toEqual(["## Examples"]);
  const lacking = async () => (await cli("generate", "Geyser", "--preview")).code === 0;
  expect(await lacking()).toBe(false);
  vault.edit(path, (text) => text.replace("  - States\n", ""));
  expect(await lacking()).toBe(true);
});

test("a disagreement shows both quotations, and overwrites nothing", async () => {
  const note =
    "A [[Hot spring|geyser]] flows steadily and never stops. ^mine\n\n## Trips\n\nIceland.\n";
  const { text } = await extended(note, {
    disagreements: [
      { noteSays: "A geyser flows steadily and never stops.", sourceSays: "It pauses.[^q1]" },
      { noteSays: "Words that the note does not have.", sourceSays: "It pauses.[^q1]" },
      { noteSays: "A geyser flows steadily and never stops.", sourceSays: "It is electric.[^q2]" },
    ],
  });
  const remark = [
    "> [!warning|disagreement] A source disagrees",
    "> - This note: “A [[Hot spring|geyser]] flows steadily and never stops.”",
    `> - The source: ${FOOTNOTE.replace("” —", "”[^1] —")}`,
  ];
  expect(text).toBe(
    `${note.replace("## Trips", `${remark.join("\n")}\n\n## Trips`)}\n[^1]: ${FOOTNOTE}\n`,
  );
});

test("a disagreement is no claim of the note, so the consistency check is not asked about it", async () => {
  const disagreements = [{ noteSays: "A geyser never stops.", sourceSays: "It pauses.[^q1]" }];
  const note = "A geyser never stops. See [[Paper]].\n";
  const { text, asked } = await extended(note, { additions: [], disagreements });
  expect([text, asked()]).toEqual([
    expect.stringContaining("A source disagrees"),
    ["reading", "reading-comparison", "extension"],
  ]);
});

test("additions wait for the review, and what is typed meanwhile stays", async () => {
  const { vault, cli, run, text } = await extended("Mine.\n\n## Trips\n\nIceland.\n", {}, [
    "--only",
    "Geyser",
  ]);
  const held = run.json.tasks.at(-1);
  expect([text, held.reason.code]).toEqual(["Mine.\n\n## Trips\n\nIceland.\n", "review-needed"]);
  vault.edit(
    "Geyser.md",
    (own) => `${own.replace("Iceland.", "Iceland, twice.[^1]")}\n[^1]: In May.\n`,
  );
  expect((await cli("queue", "review", held.taskId, "--accept", "all")).code).toBe(0);
  const after = vault.read("Geyser.md");
  const [, label] = /intervals\.\[\^([\w-]+)\]/.exec(after);
  expect(after).toContain("Iceland, twice.[^1]");
  expect(
    after
      .match(/^\[\^[\w-]+\]: .*/gm)
      .sort()
      .reverse(),
  ).toEqual(["[^1]: In May.", `[^${label}]: ${FOOTNOTE}`]);
  expect(label).not.toBe("1");
});

test("to read again names the review that waits, and pays for no second one", async () => {
  const { read, asked } = await extended("Mine.\n", {}, ["--only", "Geyser"]);
  asked();
  const { stderr } = await read("Paper", "--only", "Geyser");
  expect([stderr, asked()]).toEqual([expect.stringContaining("queue review task-"), []]);
});

test("additions that the user rejected are not proposed again unless asked for", async () => {
  const { vault, server, cli, read, run, asked } = await extended("Mine.\n", {}, [
    "--only",
    "Geyser",
  ]);
  await cli("queue", "cancel", run.json.tasks.at(-1).taskId);
  asked();
  const { stdout } = await runCli(vault, ["read", "Paper", "--yes"], { server });
  expect([stdout, asked()]).toEqual([expect.stringContaining("Not written: 1 concept."), []]);
  await read("Paper", "--only", "Geyser", "--yes");
  expect(vault.read("Geyser.md")).toContain(ADDED);
});

test("new blocks are only inserted, and nothing that is left open swallows them", () => {
  const pieces = [
    "Text.",
    "- Item",
    "```",
    "$$",
    "%% open",
    "<!-- open",
    "> Quote",
    "## Heading",
    "| a |\n|---|",
    "",
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }),
      fc.nat(),
      (lines, at) => {
        const note = `Start.\n\n${lines.join("\n\n")}\n`;
        const blocks = blocksOf(note);
        const after = withBlocksAt(note, blocks[at % blocks.length].end, ADDED);
        expect([`\n\n${ADDED}`, `${ADDED}\n\n`].map((added) => after.replace(added, ""))).toContain(
          note,
        );
        expect(blocksOf(after).filter(({ text }) => text === ADDED)).toMatchObject([
          { kind: "paragraph" },
        ]);
      },
    ),
  );
});

test("a quotation of a table leaves out its row of dashes", async () => {
  const table = "| Geyser name | Height |\n| --- | --- |\n| Steamboat | 90 m |";
  const { vault, read, own } = await setUp({
    "Paper.md": `${GEYSER}\n\n${table}\n`,
    "Geyser.md": "Mine.\n",
  });
  const additions = [{ section: 1, text: "Steamboat reaches 90 m.[^q1]" }];
  own.extension = () => ({
    value: { quotations: [{ mark: "q1", passage: 1, quote: table }], additions, disagreements: [] },
  });
  await read("Paper", "--yes");
  expect(vault.read("Geyser.md")).toContain("“Geyser name | Height / Steamboat | 90 m”");
});
