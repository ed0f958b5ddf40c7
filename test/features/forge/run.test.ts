import { expect, test } from "vitest";
import { SHIPPED } from "../../../src/features/forge/workflow-library";
import { nodeText } from "../../support/temp-vault";
import { append, example, grant } from "./drafts";
import { NOTE, setUp } from "./run-harness";

const says = (...values: object[]) => values.map((value) => ({ value }));

test("a run loops on a no, ends on a yes, and escalates when its retries are spent", async () => {
  const { server, reportOf } = await setUp();
  server.script(...says({ text: "One." }, { ok: false }, { text: "Two." }, { ok: true }));
  expect(await reportOf(example())).toMatchObject({
    outcome: "success",
    path: ["draft", "review", "draft", "review"],
    outputs: { "draft.text": "Two." },
    tool_calls: 4,
  });
  server.handle(() => ({ value: { text: "No.", ok: false } }));
  expect(await reportOf(example())).toMatchObject({
    outcome: "escalate",
    reason: "retries-exhausted",
    path: { length: 6 },
  });
});

test("an output that is too long is asked for again, and never cut to fit", async () => {
  const { server, reportOf } = await setUp();
  const long = Array.from({ length: 120 }, (_, n) => `Point ${n} holds.`).join(" ");
  server.script(...says({ text: long }, { text: "Short." }, { ok: true }));
  expect(await reportOf(example())).toMatchObject({ outputs: { "draft.text": "Short." } });
  expect(server.requests[1].prompt).toContain("text: is over 1500 characters");
});

test("an Evergreen that was removed meanwhile, and is brought back with the edit, is a Draft", async () => {
  const evergreen = nodeText({ nodeState: "Evergreen" }) + NOTE.slice(1);
  const { razor, vault, launch, accept } = await setUp({ "Moon.md": evergreen });
  const task = await launch(SHIPPED.summary, "Moon.md");
  vault.remove("Moon.md");
  expect(await accept(task)).toMatchObject([{ reason: { code: "overlap" } }]);
  await razor.queue.resolve(task.taskId, "task");
  await razor.log.settle([task]);
  expect(vault.read("Moon.md")).toMatch(/nodeState: Draft[^]*## Sample heading/);
});

test("a note too long for a step stops the run before any call, and a slow model at the timeout", async () => {
  const { server, forge, launch, reportOf } = await setUp({ "Long.md": "word ".repeat(5_000) });
  expect(await forge.reportOf((await launch(example(), "Long.md")).taskId)).toMatchObject({
    outcome: "failure",
    reason: "step-budget",
  });
  expect(server.requests).toEqual([]);
  server.hold();
  expect(await reportOf(example((d) => (d.budgets.timeout_s = 0.05)))).toMatchObject({
    reason: "timeout",
  });
});

test("a question stops the run, and its answer reaches the next", async () => {
  const { server, forge, start, reportOf } = await setUp();
  server.script(...says({ text: "", question_for_user: "For whom?" }));
  const asked = await reportOf(example((d) => grant(d, 0, "ask_user")));
  expect(asked).toMatchObject({ outcome: "clarify", question: "For whom?" });
  await start(forge.answer(asked, "Children"));
  expect(server.requests[1].prompt).toContain("For whom?\nChildren");
});

test("proposals are one reviewed change, go only where code puts them, and undo whole", async () => {
  const { razor, vault, server, launch, accept } = await setUp();
  const before = vault.picture();
  const proposed = {
    proposed_section: {
      heading: "Summary",
      text: "Tides (see https://invented.example/paper).\n\n## Forged",
    },
    proposed_notes: [
      { title: "../../Escape", text: "<script>" },
      { title: "tides", text: "Exists." },
    ],
  };
  server.script(
    ...says(
      { text: "A.", proposed_notes: [{ title: "Ungranted", text: "x" }] },
      { ok: true },
      proposed,
    ),
  );
  const task = await launch(example((d) => append(d, "write", "propose_edit", "propose_note")));
  expect(vault.picture()).toEqual(before);
  const { written } = await razor.reviews.open(task.taskId);
  expect(written).toMatchObject([
    { path: expect.stringMatching(/^Concepts\/Proposed\/[^/]*Escape\.md$/) },
  ]);

  await accept(task);
  expect(vault.read("Tides.md")).toBe(`${NOTE}\r\n## Summary\r\n\r\nTides.\r\n\r\n### Forged\r\n`);
  expect(vault.read(written[0].path)).toContain("&lt;script>");
  await razor.log.settle(await razor.undo.last());
  expect(vault.picture()).toEqual(before);
});

test("a template's name may be proposed, and a note that was proposed before may not", async () => {
  const { razor, server, launch } = await setUp({
    "Templates/Ebb.md": "",
    "Concepts/Proposed/Flood.md": "",
  });
  const proposed_notes = ["Ebb", "Flood"].map((title) => ({ title, text: "Water moves." }));
  const proposed_section = { heading: "Summary", text: "Tides." };
  server.script(...says({ text: "A." }, { ok: true }, { proposed_section, proposed_notes }));
  const task = await launch(example((d) => append(d, "write", "propose_edit", "propose_note")));
  const { written } = await razor.reviews.open(task.taskId);
  expect(written).toMatchObject([{ path: "Concepts/Proposed/Ebb.md" }]);
});

test("a step's reply that may have lost a backslash is asked for again", async () => {
  const { server, reportOf } = await setUp();
  server.script(...says({ text: "Open C:\temp." }, { text: "Open C:\\temp." }, { ok: true }));
  expect((await reportOf(example())).outputs).toMatchObject({ "draft.text": "Open C:\\temp." });
  expect(server.requests[1].prompt).toContain("double every backslash");
});

test("a proposal cites only what its step was shown, by a tool or an earlier step", async () => {
  const { vault, server, launch, accept } = await setUp({
    "Tides.md": "From [a book](https://read.example/tides).\n",
  });
  const text = "See https://read.example/tides";
  const invented = { text: `${text} or https://invented.example/paper` };
  const section = (text: string) => ({ proposed_section: { heading: "More", text } });
  const stubborn = section(`${text}. Roe (2020) found https://invented.example/paper.`);
  server.script(...says(invented, { text }, { ok: true }, stubborn, stubborn));
  await accept(await launch(example((draft) => append(draft, "write", "propose_edit"))));
  expect(server.requests[1].prompt).toContain("not shown: “https://invented.example/paper”");
  expect(vault.read("Tides.md")).toContain(`## More\n\n${text}. (Text is left out here`);
  expect(vault.read("Tides.md")).not.toMatch(/Roe|invented/);
});

test("a query that looks like a reference costs no second call, and vouches for none", async () => {
  const { vault, server, launch, accept } = await setUp({
    "Tides.md": "Doe (1999) measured the tides.\n",
  });
  const workflow = example((draft) => {
    append(draft, "write", "search_vault", "propose_edit");
    draft.nodes[0].outputs = { text: "string[]" };
    draft.nodes[2].query = "draft.text";
    draft.budgets.tool_calls = 50;
  });
  const section = (text: string) => ({ proposed_section: { heading: "More", text } });
  const text = ["Tidal Forces, Ocean Basins, Resonance", "Roe (2020) on tides", "Doe (1999)"];
  const cited = "Doe (1999) measured them.";
  server.script(...says({ text }, { ok: true }, section("Roe (2020) timed them."), section(cited)));
  await accept(await launch(workflow));
  expect(server.requests).toHaveLength(4);
  expect(server.requests[2].prompt).toContain(`${text[0]}\n(nothing found)`);
  expect(vault.read("Tides.md")).toContain(`## More\n\n${cited}\n`);
});

/** What a step's section and new notes come to in a vault of Markdown links. */
async function proposedIn(files: object, proposal: object) {
  const habit = "[a](Tides.md) [b](Tides.md) [c](Tides.md) [d](Tides.md) [e](Tides.md)";
  const { vault, server, launch, accept } = await setUp({ ...files, "Index.md": habit });
  server.script(...says({ text: "Tides." }, { ok: true }, proposal));
  await accept(
    await launch(example((draft) => append(draft, "write", "propose_edit", "propose_note"))),
  );
  return vault;
}

test("links that a step copies from the note stay as the user wrote them", async () => {
  const own = '[[Sky/Moon]], [[Moon|$r^2$]] and [**the** Moon](Sky/Moon.md "Ours").';
  const vault = await proposedIn(
    { "Tides.md": `## Related\n\n${own}\n`, "Sky/Moon.md": "It pulls." },
    { proposed_section: { heading: "Related", text: `${own} Also [[Moon]].` } },
  );
  expect(vault.read("Tides.md")).toBe(`## Related\n\n${own} Also [Moon](Sky/Moon.md).\n`);
});

test.each([
  ["[[#^neap]]", "[[Tides#^neap|^neap]]"],
  ["[the least](#^neap)", "[the least](../../Tides.md#^neap)"],
  ["[[Tides#^neap]]", "[[Tides#^neap]]"],
  ["[[#Kinds]]", "[Kinds](../../Tides.md#Kinds)"],
  ["[[#Its own]]", "[[#Its own]]"],
])("%s in a new note leads where it did", async (link, written) => {
  const vault = await proposedIn(
    { "Tides.md": "## Kinds\n\nNeap tides are low. ^neap\n" },
    { proposed_notes: [{ title: "Ebb", text: `See ${link}.\n\n## Its own\n\nMore.` }] },
  );
  expect(vault.read("Concepts/Proposed/Ebb.md")).toContain(`See ${written}.`);
});

test("a Stub's definition has the words of its links, which lead nowhere from a property", async () => {
  const { vault, server, launch, accept } = await setUp();
  const text = "One of [[#Kinds]], [[#^neap|the least]] of [the tides](Tides.md).";
  server.script(
    ...says({ text: "Tides." }, { ok: true }, { proposed_notes: [{ title: "Ebb", text }] }),
  );
  const workflow = example((draft) => {
    append(draft, "write", "propose_note");
    draft.nodes.at(-1).note_type = "Theory";
  });
  const [{ paths }] = await accept(await launch(workflow));
  expect(vault.read(paths[0])).toContain("definition: One of Kinds, the least of the tides.\n");
});

test("a name with a slash leads to its proposed note, and never to one named by its end", async () => {
  const vault = await proposedIn(
    { "IP.md": "Intellectual property." },
    {
      proposed_section: { heading: "Related", text: "[[TCP/IP]] and [[UDP/IP]]." },
      proposed_notes: [{ title: "TCP/IP", text: "A protocol." }],
    },
  );
  expect(vault.read("Tides.md")).toMatch(/\[TCP\/IP\]\(Concepts\/Proposed\/TCP.*\[\[UDP\/IP\]\]/);
});

test("the claims workflow needs a source, reads it, and proposes Theory stubs", async () => {
  const { razor, server, launch, accept } = await setUp({
    "Sources/Book.md": "The Moon raises tides by its gravity.",
  });
  const workflow = SHIPPED["claims-to-theories"];
  await expect(launch(workflow)).rejects.toThrow("workflow-needs-evidence");
  await razor.settings.update((all) => ({ ...all, evidence: { source: "vault" } }));
  const claims = ["The Moon raises tides."];
  server.script(
    ...says(
      { claims },
      { supported: claims },
      { sound: true },
      { proposed_notes: [{ title: "Tidal theory", text: "Gravity raises tides." }] },
    ),
  );
  await accept(await launch(workflow));
  expect(server.requests[1].prompt).toContain("Book: The Moon raises tides by its gravity.");
  expect((await razor.catalog.openAt("Concepts/Theories/Tidal theory.md")).node).toMatchObject({
    nodeType: "Theory",
    nodeState: "Stub",
  });
});

test("a search never shows an excluded note, and an Evergreen that is edited returns to Draft", async () => {
  const files = {
    "Private/Tides abroad.md": "SECRET",
    "Tides at home.md": "Shown.",
    "Ebb tides.md": nodeText({ nodeState: "Evergreen" }),
  };
  const { razor, server, vault, launch, accept } = await setUp(files);
  await razor.settings.update((all) => ({ ...all, exclusions: { folders: ["Private"] } }));
  await accept(
    await launch(
      example((d) => grant(d, 0, "search_vault", "propose_edit")),
      "Ebb tides.md",
    ),
  );
  expect(server.requests[0].prompt).toContain("Tides at home: Shown.");
  expect(server.requests[0].prompt).not.toMatch(/SECRET|abroad/);
  expect(vault.read("Ebb tides.md")).toContain("nodeState: Draft");
});

test("a workflow that was edited by hand is audited again", async () => {
  const { vault, forge, start } = await setUp();
  const [
    {
      paths: [path],
    },
  ] = await start(await forge.copy(await forge.library.find("summary")));
  await forge.run(await forge.library.find("Summary"), ["Tides.md"]);
  vault.edit(path, (text) => text.replace(/,\s+"max_retries": 1/, "").replaceAll("\n", "\r\n"));
  await expect(forge.run(await forge.library.find("summary"), ["Tides.md"])).rejects.toMatchObject({
    problem: { fixes: [expect.stringContaining("has no bound")] },
  });
});

test("a local step reads local-only notes only if no other step is remote", async () => {
  const { razor, server, forge } = await setUp({
    "Tides.md": "See [[Tides Zorb]].",
    "Work/Tides Zorb.md": "Zorb.",
  });
  await razor.settings.update((all) => ({ ...all, localOnlyFolders: ["Work"] }));
  await razor.providers.save(server.profile("openai", { providerId: "far", locality: undefined }));
  const sentWith = async (model) => {
    const from = server.requests.length;
    const value = example((d) => (grant(d, 0, "search_vault"), (d.nodes[1].model = model)));
    await razor.log.settle(
      await razor.jobs.start(await forge.run({ id: "", value }, ["Tides.md"])),
    );
    return server.requests.slice(from).map(({ prompt }) => prompt.includes("Zorb"));
  };
  expect(await sentWith("default")).toEqual([true, true]);
  expect(await sentWith("far")).toEqual([false, false]);
});

test("source notes that must stay here are offered only while every step is local", async () => {
  const { razor, server, forge } = await setUp({ "Open.md": "Tides.", "Work/Own.md": "Tides." });
  await razor.providers.save(
    server.profile("openai", {
      providerId: "far",
      locality: undefined,
      baseUrl: "https://models.invalid/v1",
    }),
  );
  await razor.settings.update((all) => ({
    ...all,
    evidence: { source: "vault", folder: "" },
    localOnlyFolders: ["Work"],
  }));
  const sentWith = async (model: string) => {
    const value = structuredClone(SHIPPED["claims-to-theories"]);
    value.nodes[0].model = model;
    const [{ taskType, payload }] = (await forge.run({ id: "Test", value }, ["Tides.md"])).requests;
    return razor.queue.handlerFor(taskType).sends(payload);
  };
  expect(await sentWith("default")).toEqual(["Tides.md", "Open.md", "Work/Own.md"]);
  expect(await sentWith("far")).toEqual(["Tides.md", "Open.md"]);
});
