import { expect, test } from "vitest";
import { pdfOf } from "../../support/pdf";
import { runCli } from "../../support/run-cli";
import { nodeText } from "../../support/temp-vault";
import { actionsOf, conceptOf, dataOf, FUMAROLE, GEYSER, PAPER, setUp, SINTER } from "./harness";

const listing = (...concepts) => ({ value: { gist: [], tags: [], concepts } });
const filler = (n: number) => `Day ${n} of the survey was spent walking the basin. `.repeat(20);
const longSource = (count: number) =>
  Array.from(
    { length: count },
    (_, n) => `Site ${n}: a pool that was measured on day ${n}. ${filler(n)}`,
  ).join("\n\n");

test("the plan gives each concept's type, quotation, page and action, and writes nothing", async () => {
  const { vault, read, asked } = await setUp({
    "Paper.pdf": pdfOf([GEYSER, FUMAROLE, SINTER]),
    "Geysers.md": "Old Faithful is in Wyoming.\n",
    "Rocks/sinter.md": `${SINTER}\n`,
  });
  const before = vault.picture();
  const { json, code } = await read("Paper.pdf", "--list");
  expect(code).toBe(0);
  expect(json.concepts).toMatchObject([
    { name: "Geyser", action: "extend", path: "Geysers.md", page: 1, quote: GEYSER },
    { name: "Fumarole", type: "Entity", action: "create", path: "Concepts/Entities/Fumarole.md" },
    { name: "Sinter", action: "covered", path: "Rocks/sinter.md", page: 3, isChosen: false },
  ]);
  expect(asked()).toEqual(["reading", "reading-comparison"]);
  expect(vault.picture()).toEqual(before);

  expect((await read("Paper.pdf", "--list")).json.concepts).toEqual(json.concepts);
  expect(asked()).toEqual([]);
});

test("the most important come first, and --limit and --only narrow the list", async () => {
  const { read, own } = await setUp();
  own.reading = () =>
    listing(
      conceptOf("Geyser", GEYSER, { importance: "minor" }),
      conceptOf("Fumarole", FUMAROLE),
      conceptOf("Sinter", SINTER, { importance: "central", aliases: ["Geyserite"] }),
    );
  const names = async (...flags) =>
    (await read("Paper", "--list", ...flags)).json.concepts.map(({ name }) => name);
  expect(await names()).toEqual(["Sinter", "Fumarole", "Geyser"]);
  expect(await names("--limit", "2")).toEqual(["Sinter", "Fumarole"]);
  expect(await names("--only", "geyser", "--only", "Geyserite")).toEqual(["Sinter", "Geyser"]);
  const unknown = await read("Paper", "--only", "Lava");
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining("no concept “Lava”")]);
});

test("a concept that the text does not have is dropped, and a made-up quotation gives way to a real one", async () => {
  const { read, own, vault } = await setUp();
  own.reading = () =>
    listing(
      conceptOf("Lava", "Lava is molten rock that flows from a volcano"),
      conceptOf("Geyser", "Geysers are found only in Iceland", {
        definition: "An Icelandic spring.",
      }),
    );
  const { json } = await read("Paper", "--yes");
  expect(json.concepts).toMatchObject([{ name: "Geyser", quote: GEYSER }]);
  expect(vault.read("Concepts/Entities/Geyser.md")).not.toContain("Iceland");
});

test("a long source is read whole, in parts, and a change costs only its new passages", async () => {
  const { read, vault, server, asked } = await setUp({ "Log.md": longSource(40) });
  expect((await read("Log", "--list")).json.concepts).toHaveLength(40);
  const sent = server.requests.flatMap((request) => dataOf(request, "text"));
  expect(sent.length).toBeGreaterThan(2);
  expect(sent.join("").length).toBeLessThan(1.01 * vault.read("Log.md").length);
  asked();

  vault.edit(
    "Log.md",
    (text) =>
      `${GEYSER} ${filler(99)}\n\n${text.replace(/Site 20: [^.]*/, "Mudpot: a pool of boiling clay")}`,
  );
  const names = (await read("Log", "--list")).json.concepts.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["Geyser", "Mudpot", "Site 19", "Site 21"]));
  expect(names).not.toContain("Site 20");
  const [again, ...more] = server.requests.flatMap((request) => dataOf(request, "text"));
  expect([again.match(/\w+( \d+)?:/g), more]).toEqual([["Geyser:", "Mudpot:"], []]);
});

test.each([
  ["loses most of a part", (all) => all.filter((_, at) => at < 2 || at > 9), []],
  [
    "changes at both ends and the middle",
    (all) => all.map((one, at) => ([0, 6, 12].includes(at) ? `${one}More.` : one)),
    ["Site 0:", "Site 6:", "Site 12:"],
  ],
])("a source that %s costs only what is new", async (_, change, wanted) => {
  const { read, vault, server } = await setUp({ "Log.md": longSource(13) });
  await read("Log", "--list");
  server.requests.length = 0;
  vault.edit("Log.md", (text) => change(text.split("\n\n")).join("\n\n"));
  expect((await read("Log", "--list")).code).toBe(0);
  const sent = server.requests.flatMap((request) => dataOf(request, "text")).join();
  expect(sent.match(/Site \d+:/g) ?? []).toEqual(wanted);
});

test("spellings of one name are one concept, a passing one is not ticked, and a source may be its own concept's note", async () => {
  const { read, own } = await setUp({ "间歇泉 - Geyser.md": PAPER });
  own.reading = () =>
    listing(
      conceptOf("Geyser", GEYSER),
      conceptOf("Vapour localisation", FUMAROLE),
      conceptOf("Vapor localizations", SINTER),
      conceptOf("Sinter", SINTER, { importance: "minor" }),
    );
  const { json } = await read("间歇泉 - Geyser.md", "--list");
  expect(json.concepts).toMatchObject([
    { name: "Vapour localisation", isChosen: true },
    { name: "Geyser", leftBecause: "source" },
    { name: "Sinter", isChosen: false },
  ]);
});

test("synonyms are one concept, if any part joins them or each knows the other's name", async () => {
  const { read, own, vault } = await setUp();
  own.reading = () =>
    listing(
      conceptOf("Geyser", GEYSER),
      conceptOf("Spouter", FUMAROLE),
      conceptOf("Geysers", SINTER, { aliases: ["Spouter"] }),
      conceptOf("Fumarole", FUMAROLE, { synonyms: ["Steam vent", "Solfatara", "Sinter"] }),
      conceptOf("Steam vents", SINTER, { synonyms: ["Fumarole"] }),
      conceptOf("Sinter", SINTER),
    );
  const run = await read("Paper", "--yes");
  expect(actionsOf(run)).toEqual(["Geyser create", "Fumarole create", "Sinter create"]);
  expect(vault.read("Concepts/Entities/Geyser.md")).toContain("aliases:\n  - Spouter\ntags");
  expect(vault.read("Concepts/Entities/Fumarole.md")).toContain("aliases:\n  - Steam vents\ntags");
});

test("words that begin two sentences cite neither", async () => {
  const start = "The results of the second trial show that the drug";
  const { read, own, vault } = await setUp({
    "Paper.md": `${GEYSER} ${start} is harmless in adults. ${start} is fatal in children.\n`,
  });
  const gist = [
    { quotations: [start], statement: "It kills." },
    { quotations: [`${start} is fatal in children.`], statement: "It kills children." },
  ];
  own.reading = () => ({ value: { gist, tags: [], concepts: [conceptOf("Geyser", GEYSER)] } });
  await read("Paper", "--yes");
  const overview = vault.read("Concepts/Readings/Paper (reading).md");
  expect(overview).toContain("## Gist\n\n- It kills children.[^1]\n\n");
  expect(overview).not.toContain("harmless");
});

test("a comparison sees what goes on about a concept, and the user may overrule its verdict once", async () => {
  const { read, server, asked } = await setUp({
    "Paper.md": `${GEYSER} It is never found in Iceland. Rain is common.\n`,
    "Geyser.md": `${GEYSER} Iceland has many.\n`,
  });
  expect(actionsOf(await read("Paper", "--yes"))).toEqual(["Geyser covered"]);
  expect(dataOf(server.requests[1], "source")).toEqual([
    `Concept: Geyser\n${GEYSER}\nIt is never found in Iceland.`,
  ]);
  asked();
  await read("Paper", "--only", "Geyser");
  await read("Paper", "--only", "Geyser");
  expect(asked()).toEqual(["extension"]);
});

test("a note is not added to unasked if its name is only near, or if it would become local-only", async () => {
  const { read, cli, asked } = await setUp({
    ...{
      "Work/Paper.md": `${GEYSER}\n\n${SINTER}\n`,
      "Geysers.md": "Mine.\n",
      "Sinter.md": "Mine too.\n",
    },
  });
  const caveats = async () =>
    (await read("Paper", "--list", "--no-context", "--limit", "2")).json.concepts.map(
      ({ caveat, isChosen }) => [caveat, isChosen],
    );
  expect(await caveats()).toEqual([
    ["nearName", false],
    [undefined, true],
  ]);
  await cli("config", "localOnlyFolders", "Work");
  expect((await caveats())[1]).toEqual(["makesLocal", false]);
  expect(asked()).toEqual(["reading"]);
});

test("what was found in an annotated copy does not serve its original", async () => {
  const { read, own } = await setUp({
    "Paper.md": PAPER,
    "Mine.md": `${PAPER}\n# Remarks\n\nWe got engaged beside one of these, and have told nobody.\n`,
  });
  const named = async (source: string, name: string) => {
    own.reading = () => listing(conceptOf(name, GEYSER));
    return (await read(source, "--list")).json.concepts[0].name;
  };
  expect(await named("Mine", "Engagement geyser")).toBe("Engagement geyser");
  expect(await named("Paper", "Geyser")).toBe("Geyser");
});

test("a source that is renamed, or saved with other line ends, is not paid for again", async () => {
  const { read, vault, asked } = await setUp();
  await read("Paper", "--list");
  asked();
  vault.remove("Paper.md");
  vault.write("Papers/Basin.md", `\uFEFF${PAPER.replaceAll("\n", "\r\n")}`);
  expect((await read("Basin", "--list")).json.concepts).toHaveLength(3);
  expect(asked()).toEqual([]);
});

test("when a part fails nothing is written, and the next run pays for that part alone", async () => {
  const { read, vault, own, asked } = await setUp({ "Log.md": longSource(40) });
  const before = vault.picture();
  own.reading = (request) =>
    request.prompt.includes("Site 20:") ? { status: 400, body: {} } : undefined;
  const failed = await read("Log", "--yes");
  expect([failed.code, failed.stderr]).toEqual([
    1,
    expect.stringContaining("pays only for the rest"),
  ]);
  expect(vault.picture()).toEqual(before);
  asked();

  delete own.reading;
  expect((await read("Log", "--list")).json.concepts).toHaveLength(40);
  expect(asked()).toEqual(["reading"]);
});

test("a note that has the name in another sense is left alone, and the concept gets a name of its own", async () => {
  const heater = "A geyser is a domestic water heater.\n";
  const { read, own, vault } = await setUp({ "Paper.md": `${GEYSER}\n`, "Geyser.md": heater });
  own["reading-comparison"] = () => ({
    value: { pairs: [{ pair: 1, relation: "other", name: "Geyser (geology)" }] },
  });
  expect(actionsOf(await read("Paper", "--yes"))).toEqual(["Geyser (geology) create"]);
  expect(vault.read("Geyser.md")).toBe(heater);
  expect(vault.read("Concepts/Entities/Geyser (geology).md")).toContain("nodeState: Draft");
});

test.each([
  ["--no-context", ["--no-context"], {}],
  ["--without", ["--without", "Geyser"], {}],
  ["an exclusion", [], { exclusions: "Private" }],
])("%s keeps a note out of the plan's calls", async (_, flags, { exclusions }) => {
  const { read, cli, server } = await setUp({
    "Paper.md": PAPER,
    "Private/Geyser.md": "My secret is that I fear geysers.\n",
  });
  if (exclusions) expect((await cli("config", "exclusions.folders", exclusions)).code).toBe(0);
  const { json } = await read("Paper", "--list", ...flags);
  expect(json.concepts[0]).toMatchObject(
    exclusions ? { action: "covered", leftBecause: "withheld" } : { action: "extend" },
  );
  if (exclusions) await read("Paper", "--yes");
  expect(server.requests.map(({ prompt }) => prompt).join()).not.toContain("secret");
});

test("a definition is not cut inside its link to an excluded note", async () => {
  const definition = `${"Hot. ".repeat(56)}See [[My secret fear of geysers]].`;
  const { read, cli, server } = await setUp({
    "Paper.md": PAPER,
    "Geyser.md": `---\nnodeId: geyser\nnodeType: Entity\nnodeState: Draft\ndefinition: ${definition}\n---\nA spring.\n`,
    "Private/My secret fear of geysers.md": "Mine.\n",
  });
  await cli("config", "exclusions.folders", "Private");
  await read("Paper", "--list");
  const sent = server.requests.map(({ prompt }) => prompt).join();
  expect(sent).toContain("Hot. See");
  expect(sent).not.toContain("secret");
});

test("the cost comes first, and with nobody to choose, nothing is paid for", async () => {
  const { read, asked } = await setUp({
    "Paper.md": PAPER,
    "Geyser.md": "A geyser is a spring of hot water and steam.\n",
  });
  const { json } = await read("Paper", "--preview");
  expect(json).toMatchObject({ sentInFull: ["Paper.md"], context: { mode: "passages" } });
  expect(json.predicted_tokens).toBeGreaterThan(1000);
  expect((await read("Paper")).code).toBe(2);
  expect((await read("Paper", "--yes", "--retype", "Geyser=Planet")).code).toBe(2);
  expect(asked()).toEqual([]);

  await read("Paper", "--list");
  asked();
  const [one, all] = [
    await read("Paper", "--only", "Sinter", "--preview"),
    await read("Paper", "--preview"),
  ];
  expect(all.json.predicted_tokens).toBeGreaterThan(2 * one.json.predicted_tokens);
  expect(all.json.sentInFull).toContain("Geyser.md");
  expect(asked()).toEqual([]);
});

test("at a terminal the user ticks, renames and retypes, and a slip loses nothing", async () => {
  const { vault, server } = await setUp();
  const answers = ["3", "9=Nothing", "3", "1=Hot geyser", "4", "2=mechanism", "2", "1,2", "1", "y"];
  const { code, stderr } = await runCli(vault, ["read", "Paper"], { server, answers });
  expect([code, stderr]).toEqual([0, expect.stringContaining("no concept “9”")]);
  expect(Object.keys(vault.picture()).filter((path) => /^Concepts.*md$/.test(path))).toEqual([
    "Concepts/Entities/Hot geyser.md",
    "Concepts/Mechanisms/Fumarole.md",
    "Concepts/Readings/Paper (reading).md",
  ]);
});

test("at a terminal, the cost of writing is agreed to before anything is written", async () => {
  const { vault, server, read, asked } = await setUp();
  await read("Paper", "--list");
  asked();
  const remote = ["--base-url", server.baseUrl, "--model", "priced"];
  const { stderr } = await runCli(vault, ["read", "Paper", ...remote], {
    answers: ["1", "n", "n"],
  });
  expect(stderr).toMatch(/Predicted: about [\d,]+ tokens.*\nGo on/);
  expect([asked(), Object.keys(vault.picture())]).toEqual([[], ["Paper.md"]]);
});

test("a source that no citation could lead to is refused before any call", async () => {
  const { read, asked } = await setUp({ "C# springs.pdf": pdfOf([GEYSER]) });
  const { code, json } = await read("C# springs.pdf", "--yes");
  expect([code, json.error.code, asked()]).toEqual([1, "source-unlinkable", []]);
});

test("what a model wrote in a Draft is not read as a source", async () => {
  const draft = `${nodeText({ nodeState: "Draft" })}\n## Definition\n\n${GEYSER}\n\n## Mine\n\n${SINTER}\n`;
  const { read } = await setUp({ "Spring.md": draft });
  expect(actionsOf(await read("Spring", "--list"))).toEqual(["Sinter create"]);
});

test("in a folder, a bad file is named and the rest go on, with one note for a concept that two teach", async () => {
  const { read, vault } = await setUp({
    "In/a.md": `${GEYSER}\n`,
    "In/b.pdf": pdfOf([
      `Geyser: a rare sight, since it needs heat, water and tight plumbing.\n\n${SINTER}`,
    ]),
    "In/broken.pdf": "%PDF-1.4 nothing",
  });
  const run = await read("In", "--yes");
  expect(actionsOf(run)).toEqual(["Geyser create", "Sinter create"]);
  expect([run.code, run.json.skipped]).toMatchObject([1, [{ name: "In/broken.pdf" }]]);
  expect(vault.read("Concepts/Entities/Geyser.md")).toContain(
    'sources:\n  - "[[a]]"\n  - "[[b.pdf]]"',
  );
  expect(vault.read("Concepts/Readings/a (reading).md")).not.toContain("Sinter");
  expect(vault.read("Concepts/Readings/b (reading).md")).toContain("- [[Geyser]]\n- [[Sinter]]");
});
