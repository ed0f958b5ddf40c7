import { truncateSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { planEvidence } from "../../src/core/evidence/evidence-plan";
import { citedShareOf } from "../../src/core/notes/cited-share";
import { liveSyntaxIn } from "../../src/core/notes/live/scan";
import { LIMITS } from "../../src/core/ports/limits";
import { nodePdfJs } from "../../src/hosts/cli/node-pdf-js.mts";
import { NodeVault } from "../../src/hosts/cli/node-vault.mts";
import { IN_SOURCES, tinFiles } from "../features/facts/harness";
import { answering, HONEST, MELTS, QUESTION } from "../features/search/harness";
import { changing } from "../support/edit-replies";
import { openRazor, testServer } from "../support/open-razor";
import { pdfOf } from "../support/pdf";
import { runCli } from "../support/run-cli";
import { PLUGIN_DIR, tempVault } from "../support/temp-vault";

const PAPER = "Papers/metals.pdf";
const PDF = pdfOf(["Owls hunt at night.", `# Heat\n\n${MELTS}`]);
const SCAN = pdfOf([""]);
const CREATE = ["create", "Tin", "--type", "Entity", "--json", "--from"];

const withRules = (rules: object) => ({
  [`${PLUGIN_DIR}/data.json`]: JSON.stringify({
    ...{ format: "cognitive-razor/settings", formatVersion: 1, ...rules },
  }),
});

/** Every reply that may cite quotes the sentence on the second page. */
async function setUp(files = {}, handler?) {
  const vault = tempVault({ [PAPER]: PDF, ...files });
  const server = await testServer({ handler });
  const run = (...args: string[]) => runCli(vault, args, { server });
  const sent = () => server.requests.map(({ prompt }) => prompt).join("\n");
  const created = () =>
    vault.read(Object.keys(vault.picture()).find((one) => one.endsWith("Tin.md")));
  return { vault, server, run, sent, created };
}

/** Counts the PDFs that are parsed, and those that are read. */
async function watched(vault) {
  const [getDocument, files] = [vi.fn((await nodePdfJs()).getDocument), new NodeVault(vault.root)];
  const readBytes = vi.spyOn(files, "readBytes");
  const pdfJs = async () => ({ ...(await nodePdfJs()), getDocument });
  const razor = await openRazor(vault, { host: { vault: files, pdfJs } });
  const found = async (query = "tin melts", pdfs = "all") =>
    (await razor.search.find(query, { limit: 9, pdfs })).map(({ path }) => path);
  const work = () => ({ parsed: getDocument.mock.calls.length, read: readBytes.mock.calls.length });
  return { razor, found, work };
}

/** A stamp is trusted only once its file has been left alone for a moment. */
const aMoment = () => new Promise((done) => setTimeout(done, 120));

describe("writing from a PDF", () => {
  const ONE_PAGE = { [PAPER]: pdfOf(["", MELTS]) };

  test("cites the page, and lists the PDF as a source", async () => {
    const { run, created } = await setUp(ONE_PAGE);
    expect((await run(...CREATE, "metals.pdf")).code).toBe(0);
    expect(created()).toContain(`[^1]: “${MELTS}” — [[metals.pdf#page=2]]`);
    expect(created()).toMatch(/sources:\n +- "\[\[metals.pdf\]\]"/);
    expect(citedShareOf(created()).cited).toBeGreaterThan(0);
  });

  test("links in the vault's style, and tells namesakes apart", async () => {
    const style = { ".obsidian/app.json": '{"useMarkdownLinks":true,"newLinkFormat":"absolute"}' };
    const { run, created } = await setUp({ ...ONE_PAGE, ...style, "Old/metals.pdf": SCAN });
    expect((await run(...CREATE, "metals.pdf")).stdout).toContain("Old/metals.pdf");
    expect((await run(...CREATE, PAPER)).code).toBe(0);
    expect(created()).toContain("— [metals.pdf, p. 2](Papers/metals.pdf#page=2)");
    expect(created()).toContain('"[[Papers/metals.pdf]]"');
  });

  test.each([
    "![[metals.pdf]]\n",
    "My remarks.\r\n\r\n![](Papers/metals.pdf#page=2)\r\n![[scan.pdf]]",
  ])("reads one that the source note embeds: %j", async (note) => {
    const { run, sent } = await setUp({ "Reading.md": note, "scan.pdf": SCAN });
    const { stdout } = await run(...CREATE, "Reading", "--preview");
    expect(stdout).toContain(PAPER);
    await run(...CREATE, "Reading");
    expect(sent()).toContain(MELTS);
  });

  test("of a long one, sends the pages nearest the concept", async () => {
    const pages = Array.from({ length: 60 }, (_, at) => `Owl ${at} hunts at night. `.repeat(90));
    const { run, server } = await setUp({ [PAPER]: pdfOf([...pages, MELTS, ...pages]) });
    await run(...CREATE, PAPER);
    const { prompt } = server.requests.at(-1);
    expect([prompt.includes(MELTS), prompt.length < 80_000]).toEqual([true, true]);
  });

  test("revises from one", async () => {
    const { run, sent } = await setUp({ "Old.md": "Tin is grey.\n" }, () => changing());
    await run("revise", "Old", "Add the melting point", "--from", PAPER, "--yes");
    expect(sent()).toContain(MELTS);
  });

  test.each([
    ["scan.pdf", /no text.*OCR/, /扫描件/],
    ["Only.md", /no text.*OCR/, /扫描件/],
    ["absent.pdf", /No PDF "absent.pdf"/, /仓库中没有 PDF/],
  ])("%s is refused before any call", async (source, english, chinese) => {
    const { vault, run, server } = await setUp({ "scan.pdf": SCAN, "Only.md": "![[scan.pdf]]" });
    const args = ["create", "Tin", "--yes", "--from", source];
    const { code, stdout, stderr } = await run(...args);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(english)]);
    const said = await runCli(vault, args, { server, env: { LANG: "zh_CN.UTF-8" } });
    expect(said.stdout + said.stderr).toMatch(chinese);
    expect(server.requests).toEqual([]);
  });

  test.each([
    ["prose", true],
    ["a program", false],
  ])("what looks like syntax in %s stays text", async (_, isProportional) => {
    const words = "Run <% tp.x() %> or ![[Diary]] or ![](http://x.test/a) %% on tin [a](b) today.";
    const pdf = pdfOf([`${words}\n${MELTS}`], { isProportional });
    const { run, vault, sent } = await setUp({ [PAPER]: pdf }, () =>
      answering(["So it says.[^q1]"], ["on tin [a] (b) today.", MELTS]),
    );
    await run("ask", "tin", "--save");
    const note = vault.read("Concepts/Answers/tin.md");
    expect(sent()).toContain(MELTS);
    expect(note).toMatch(/So it says[^]*Diary.*#page=1/);
    expect(liveSyntaxIn(note)).toEqual([]);
    expect(note).not.toContain("<%");
    // A program's line keeps its brackets, as code.
    expect(note.replace(/`[^`\n]+`/g, "")).not.toContain("[[Diary");
  });

  test("a note that is written from memory is shown no PDF, and waits for none", async () => {
    const { run, sent, vault } = await setUp();
    await run("create", "Tin", "--type", "Entity");
    expect(vault.stored("data/pdfs")).toEqual({});
    await run("search", "tin");
    await run("create", "Tin melting", "--type", "Entity");
    expect(sent()).not.toContain("232");
  });
});

describe("searching and asking", () => {
  test("a hit has its page", async () => {
    const { run } = await setUp();
    const { json } = await run("search", "tin melts", "--json");
    expect(json.hits).toMatchObject([
      { path: PAPER, page: 2, text: expect.stringContaining(MELTS) },
    ]);
    expect((await run("search", "tin melts")).stdout).toContain(`${PAPER} › page 2`);
  });

  test("a folder has the PDFs that lie in it, and those that its notes embed", async () => {
    const { run } = await setUp({ "A/Note.md": "![[metals.pdf]]", "B/Note.md": "[[metals.pdf]]" });
    const hitsIn = async (folder) =>
      (await run("search", "melts", "--in", folder, "--json")).json.hits;
    expect(await hitsIn("Papers")).toHaveLength(1);
    expect(await hitsIn("A")).toHaveLength(1);
    expect(await hitsIn("B")).toEqual([]);
  });

  test("an answer cites the page, and can do without the PDF", async () => {
    const { run, vault, server } = await setUp({}, () => HONEST);
    await run("ask", QUESTION, "--without", "metals.pdf");
    expect(server.requests).toEqual([]);
    const { json } = await run("ask", QUESTION, "--save", "--json");
    expect(json.citations).toMatchObject([{ path: PAPER, page: 2, quote: MELTS }]);
    expect(vault.read(json.tasks[1].paths[0])).toContain("[[metals.pdf#page=2]]");
  });

  test("a bad PDF is listed and stops nothing, and no unchanged PDF is read again", async () => {
    const vault = tempVault({ [PAPER]: PDF, "scan.pdf": SCAN, "cut.pdf": "%PDF-1.7" });
    await aMoment();
    const first = await watched(vault);
    expect(await first.found()).toEqual([PAPER]);
    expect(first.work()).toEqual({ parsed: 3, read: 3 });

    const later = await watched(vault);
    expect(await later.found()).toEqual([PAPER]);
    const codes = later.razor.search.skipped.map(({ problem }) => problem.code);
    expect(codes).toEqual(["pdf-broken", "pdf-no-text"]);
    expect(later.work()).toEqual({ parsed: 0, read: 0 });
  });

  test("a renamed PDF is not parsed again, a changed one is, and a deleted one is forgotten", async () => {
    const vault = tempVault({ [PAPER]: PDF });
    const { found, work } = await watched(vault);
    await found();
    vault.move(PAPER, "a.PDF");
    const later = await watched(vault);
    expect([await later.found(), later.work().parsed]).toEqual([["a.PDF"], 0]);
    vault.write("a.PDF", pdfOf(["Lead is heavy."]));
    expect([await found(), await found("lead"), work().parsed]).toEqual([[], ["a.PDF"], 2]);
    vault.remove("a.PDF");
    expect(await found("lead")).toEqual([]);
    expect(JSON.stringify(vault.stored("data/pdfs"))).not.toMatch(/melts|Lead|a\.PDF/);
  });

  test("one past the limit is not even read", async () => {
    const vault = tempVault({ "huge.pdf": "" });
    truncateSync(`${vault.root}/huge.pdf`, LIMITS.pdfBytes + 1);
    const { found, razor, work } = await watched(vault);
    await found();
    expect(razor.search.skipped).toMatchObject([{ problem: { code: "pdf-too-large" } }]);
    expect(work().read).toBe(0);
  });

  test("bytes that were read before they were saved are not parsed again", async () => {
    const vault = tempVault();
    const { razor, work } = await watched(vault);
    const text = await razor.documents.textOfBytes("metals.pdf", PDF);
    expect(vault.stored("data/pdfs")).toEqual({});
    vault.write(PAPER, PDF);
    expect([await razor.documents.textOf(PAPER), work().parsed]).toEqual([text, 1]);
  });

  test("notes are found while the PDFs are still being read, and the progress is told", async () => {
    const { promise: gate, resolve: open } = deferred();
    const vault = tempVault({ [PAPER]: PDF, "b.pdf": SCAN, "Tin.md": MELTS });
    const razor = await openRazor(vault, { host: { pdfJs: () => gate.then(nodePdfJs) } });
    const found = (pdfs?) => razor.search.find("tin melts", { limit: 9, pdfs });
    const whole = found("all");
    await expect.poll(() => razor.pdfs.progress).toMatchObject({ done: 0, total: 2 });
    for (const pdfs of [undefined, "read"]) expect(await found(pdfs)).toHaveLength(1);
    open();
    expect([(await whole).length, razor.pdfs.progress]).toEqual([2, null]);
  });
});

function deferred() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

test("a fact check reads the PDF that a source note embeds, and passes over a scan", async () => {
  const files = { ...tinFiles(), "Sources/Metals.md": "![[metals.pdf]]", "Sources/scan.pdf": SCAN };
  const { vault, server } = await setUp(files);
  const razor = await openRazor(vault, { server });
  const note = { path: "Tin.md", text: files["Tin.md"] };
  const plan = await planEvidence(razor, note, IN_SOURCES.evidence, server.profile());
  const source = await plan.open();
  const found = await source({ subject: "Tin", claim: "It melts." }, new AbortController().signal);
  expect(found.find(({ text }) => text === MELTS)).toMatchObject({
    origin: { path: PAPER, title: "metals.pdf", page: 2 },
  });
});

describe("privacy", () => {
  const DIARY = withRules({ exclusions: { folders: ["Diary"] } });
  const TAGGED = withRules({ exclusions: { tags: ["private"] } });
  const PAPERS = withRules({ exclusions: { folders: ["Papers"] } });
  const READING = { "Reading.md": "Tin is what I read about.\n\n![[metals.pdf]]\n" };

  test.each([
    ["its folder is excluded", PAPERS],
    ["Obsidian leaves it out", { ".obsidian/app.json": '{"userIgnoreFilters":["Papers/"]}' }],
    ["an excluded note embeds it", { ...DIARY, "Diary/Day.md": "![[METALS.pdf#page=2]]" }],
    ["an excluded note links to it", { ...DIARY, "Diary/Day.md": "[x](../Papers/metals.pdf)" }],
    ["a tagged note embeds it", { ...TAGGED, "Day.md": "#private\n![[metals.pdf]]" }],
    [
      "an excluded Canvas shows it",
      { ...DIARY, "Diary/a.canvas": `{"nodes":[{"file":"${PAPER}"}]}` },
    ],
  ])("a PDF is neither found, stored nor sent if %s", async (_, files) => {
    const { run, sent, vault, server } = await setUp({ ...files, ...READING });
    expect((await run("search", "melts", "--json")).json.hits).toEqual([]);
    await run("ask", QUESTION);
    await run(...CREATE, "Reading");
    expect(server.requests.length).toBeGreaterThan(1);
    expect(sent()).not.toMatch(/232|metals/);
    expect(vault.stored("data/pdfs")).toEqual({});
  });

  test("naming a PDF overrules a private note's link, but not its embed or a folder", async () => {
    const codeWith = async (files) => {
      const { run, vault } = await setUp(files);
      const { json } = await run(...CREATE, PAPER);
      expect(vault.stored("data/pdfs")).toEqual({});
      return JSON.stringify(json).match(/attachment-withheld|note-excluded/)?.[0];
    };
    expect(await codeWith({ ...DIARY, "Diary/Day.md": "[[metals.pdf]]" })).toBeUndefined();
    expect(await codeWith({ ...DIARY, "Diary/Day.md": "![[metals.pdf]]" })).toBe(
      "attachment-withheld",
    );
    expect(await codeWith(PAPERS)).toBe("note-excluded");
  });

  test.each([
    ["a new rule", (vault, run) => run("config", "exclusions.folders", '["Papers"]')],
    [
      "a new embed",
      (vault, run) => (vault.write("Diary/Day.md", "![[metals.pdf]]"), run("status")),
    ],
  ])("%s takes its text off the disk, and withholds the notes that quote it", async (_, act) => {
    const { run, vault } = await setUp({ ...DIARY, "Diary/Day.md": "" }, () => HONEST);
    const [saved] = (await run("ask", QUESTION, "--save", "--json")).json.tasks[1].paths;
    const stored = () => JSON.stringify([vault.stored("data/pdfs"), vault.stored("data/search")]);
    expect(stored()).toMatch(/melts[^]*metals/);
    await act(vault, run);
    expect(stored()).not.toMatch(/melts|metals/);
    expect(await (await openRazor(vault)).privacy.allows(saved, true, true)).toBe(false);
  });

  test("a PDF that a local-only note embeds is for local models, and a namesake is not", async () => {
    const rules = withRules({ localOnlyFolders: ["Health"] });
    const files = { [PAPER]: PDF, "metals.pdf": PDF, "Health/a.md": `![[${PAPER}]]` };
    const { privacy } = await openRazor(tempVault({ ...rules, ...files }));
    expect(await privacy.objection(PAPER, false)).toMatchObject({ code: "local-only" });
    expect(await privacy.allows(PAPER, true)).toBe(true);
    expect(await privacy.allows("metals.pdf", false)).toBe(true);
  });

  test("a tag in a PDF, or our citation in a private note, withholds nothing", async () => {
    const cites = `#private\n\n[^1]: “${MELTS}” — [[metals.pdf#page=1]]\n`;
    const { run } = await setUp({
      ...TAGGED,
      [PAPER]: pdfOf([`#private ${MELTS}`]),
      "a.md": cites,
    });
    expect((await run("search", "melts", "--json")).json.hits).toHaveLength(1);
  });
});
