import { describe, expect, test } from "vitest";
import { citedShareOf } from "../../../src/core/notes/cited-share";
import { Authoring } from "../../../src/features/authoring/authoring";
import { Editing } from "../../../src/features/authoring/editing";
import { problem } from "../../core/ports/temp-folder";
import { excluding, withRemoteModel } from "../../core/privacy/harness";
import { pathOf, setUp, statusesOf } from "../../core/queue/harness";
import { metadataReply } from "../../support/authoring-replies";
import { edits } from "../../support/edit-replies";
import { sampleOf } from "../../support/model-server";
import { runCli } from "../../support/run-cli";
import { nodeText } from "../../support/temp-vault";

const SAID = "Heat flows from a hot body to a cold one.";
const LECTURE = `# Lecture\n\n## Direction\n\n${SAID} It is **measured** in [joules](https://example.org).\n`;
const STUB = nodeText({ definition: "Energy in transit." });
const FILES = { "Heat.md": STUB, "Lecture.md": LECTURE };

const quoting = (...quotes: string[]) =>
  quotes.map((quote, at) => ({ mark: `q${at + 1}`, passage: 1, quote }));

/** A body with these fields, and samples for the rest. */
const body =
  (fields, ...quotes: string[]) =>
  ({ schema }) => ({ value: { ...sampleOf(schema), ...fields, quotations: quoting(...quotes) } });

async function generated(files, ...replies) {
  const rig = await setUp(files);
  rig.server.script(...replies);
  const tasks = await rig.start(await rig.razor.get(Editing).generate("Heat.md"));
  return { ...rig, tasks, text: rig.vault.read("Heat.md") };
}

const footnotesOf = (text: string) => text.match(/^\[\^.*/gm) ?? [];

describe("a citation", () => {
  test("is a footnote with the source's own words and a link to their heading", async () => {
    const definition = "Heat runs downhill.[^q1] Its unit is the joule [q2].";
    const { text, vault, server } = await generated(
      FILES,
      body({ definition }, "- heat flows from a HOT body", "It is measured in joules"),
    );
    expect(text).toContain("Heat runs downhill.[^1] Its unit is the joule[^2].");
    expect(footnotesOf(text)).toEqual([
      "[^1]: “Heat flows from a hot body to a cold one.” — [[Lecture#Direction|Lecture › Direction]]",
      "[^2]: “It is measured in joules.” — [[Lecture#Direction|Lecture › Direction]]",
    ]);
    expect(citedShareOf(text).cited).toBe(2);
    expect(vault.read("Lecture.md")).toBe(LECTURE);
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ["is not there", "Heat flows from a cold body to a hot one."],
    ["leaves words out", "Heat flows … to a cold one."],
    ["could be anywhere", "Heat"],
  ])("whose quotation %s is not written", async (_, quote) => {
    const { text } = await generated(FILES, body({ definition: "Heat moves.[^q1][^q7]" }, quote));
    expect(text).toContain("Heat moves.\n");
    expect(text).not.toContain("[^");
  });

  test.each([
    ["Heat is non-toxic to all cells.", "toxic to all cells", "Heat is non-toxic to all cells."],
    ["The heat of it is 1,500 units.", "The heat of it is 1", "The heat of it is 1,500 units."],
    [
      "Heat has `2**10` states in `f[0](x)`.",
      "Heat has 2**10 states",
      "Heat has `2**10` states in `f[0](x)`.",
    ],
    [
      "- Heat sources\n  - the sun\n  - the core",
      "Heat sources - the sun",
      "Heat sources / the sun",
    ],
    ["~~Heat is a subtle fluid.~~ It is not.", "Heat is a subtle fluid.", undefined],
  ])("of %j shows the whole of what is said", async (said, quote, written) => {
    const { text } = await generated(
      { ...FILES, "Lecture.md": said },
      body({ definition: "Heat is so.[^q1]" }, quote),
    );
    expect(/“(.*)”/.exec(text)?.[1]).toBe(written);
  });

  test("is not seen in brackets of the text's own, and closes no block", async () => {
    const definition = "It spans [Q1, Q3], `delta[q1]` and [q7].\n\n```\ncode\n```[^q1]\n\nProse.";
    const { text } = await generated(
      { ...FILES, "Lecture.md": `${SAID} It spans [Q1, Q3] and [ q7].` },
      body({ definition }, SAID),
    );
    expect(text).toContain(
      "It spans [Q1, Q3], `delta[q1]` and [q7].\n\n```\ncode\n```\n\n[^1]\n\nProse.",
    );
  });

  test("leads to the right one of two headings, and needs a link", async () => {
    const twice = `## Work\n\n### Example\n\nA weight is lifted.\n\n## Flow\n\n### Example\n\n${SAID}`;
    const cited = async (files) =>
      footnotesOf(
        (await generated({ "Heat.md": STUB, ...files }, body({ definition: "So.[^q1]" }, SAID)))
          .text,
      );
    expect(await cited({ "Lecture.md": twice })).toEqual([
      expect.stringContaining("[[Lecture#Flow#Example|"),
    ]);
    expect(await cited({ "C# heat.md": LECTURE })).toEqual([]);
  });

  test("is not borrowed by a mark that the model copies from a passage", async () => {
    const { text } = await generated(
      { ...FILES, "Lecture.md": `${SAID} Heat is old.[^1]\n\n[^1]: A remark.` },
      body({ definition: "Heat runs downhill.[^q1] Heat is old.[^1]" }, SAID),
    );
    expect(text).toContain("Heat runs downhill.[^1] Heat is old.\n");
  });

  test("takes no label of the user's, and keeps their line ends", async () => {
    const own = `${STUB}Mine.[^1][^q1]\n\n[^1]: A remark.\n[^q1]: Another.\n`;
    const { text } = await generated(
      { ...FILES, "Heat.md": own.replaceAll("\n", "\r\n") },
      body({ definition: "Heat runs downhill.[^qq1]" }, SAID),
    );
    expect(footnotesOf(text).map((line) => line.split(":")[0])).toEqual(["[^1]", "[^q1]", "[^2]"]);
    expect(text).toContain("downhill.[^2]");
    expect(text).not.toMatch(/[^\r]\n/);
  });

  test("in a record's name goes to the end of its line", async () => {
    const properties = [{ name: "Direction[^q1]", description: "It runs downhill." }];
    const { text } = await generated(FILES, body({ properties }, SAID));
    expect(text).toContain("- **Direction**: It runs downhill.[^1]\n");
  });

  test("stays text, whatever the source holds", async () => {
    const said = "Heat runs <script>alert(1)</script> and <% tp.run() %> as #secret does.";
    const { text } = await generated(
      { ...FILES, "Lecture.md": said },
      body({ definition: "Heat runs.[^q1]" }, said),
    );
    expect(footnotesOf(text)).toHaveLength(1);
    expect(text).not.toMatch(/[^\\]<script|<% | #secret/);
  });

  test("may rest on a note of ours only where that is cited, or the user has certified it", async () => {
    const ours = (nodeState) =>
      `${nodeText({ nodeState })}## Definition\n\nHeat is a fluid called caloric. ${SAID}[^1]\n\n[^1]: “x” — [[Book]]\n`;
    const shown = async (state) =>
      (await generated({ "Heat.md": STUB, "Warmth.md": ours(state) })).server.requests[0].prompt;
    expect(await shown("Draft")).toContain(SAID);
    expect(await shown("Draft")).not.toContain("caloric");
    expect(await shown("Evergreen")).toContain("caloric");
  });
});

describe("with sources", () => {
  const files = {
    ...FILES,
    "Heat.md": nodeText({ sources: '"[[Lecture]]"' }),
    "Other.md": "Heat was once thought to be a fluid.",
  };

  test("a body holds only what they support, and says where they are silent", async () => {
    const fields = {
      definition:
        "Heat runs downhill.[^q1] It is a fluid.[^q2] Joule measured it. It is measured in joules.",
      constraints: ["$U = Q + W$", "$U = Q - W$"],
      composition: { has_parts: ["joules", "phonons"], part_of: "" },
      examples: [],
      holistic_understanding: "",
    };
    const { text, server } = await generated(
      { ...files, "Lecture.md": `${LECTURE}\nSo $U = Q - W$.\n` },
      body(fields, SAID, "Heat was once thought to be a fluid."),
    );
    expect(server.requests).toHaveLength(1);
    expect(text).toContain("## Definition\n\nHeat runs downhill.[^1]\n\n");
    expect(text).toContain("  - joules\n- **Part of**: *Not found in the sources.*");
    expect(text.match(/^## .*/gm)).toEqual(["## Definition", "## Constraints", "## Composition"]);
    expect(text).toContain("notInSources:\n  - Classification\n  - Properties\n");
    expect(text).toContain("## Constraints\n\n- $U = Q - W$\n\n");
    expect(text).not.toMatch(/None\.|Sample|fluid|phonons/);
    expect(citedShareOf(text)).toEqual({ cited: 1, statements: 1 });
  });

  test("generate names the sections on which they were silent, and both ways to fill them", async () => {
    const { vault, server } = await generated(
      { ...files, "Later.md": "A stove is an example of heat." },
      body({ definition: "Heat runs downhill.[^q1]" }, SAID),
    );
    const cli = (...args: string[]) => runCli(vault, [...args, "--yes"], { server });
    const { code, stderr } = await cli("generate", "Heat");
    expect([code, server.requests.length]).toEqual([1, 1]);
    expect(stderr).toMatch(/said nothing: Classification, .*Examples/);
    expect(stderr).toMatch(/revise Heat.md "Add the sections Classification, .*" --from SOURCE/);

    vault.edit("Heat.md", (text) =>
      text.replace("[[Lecture]]", "[[Later]]").replace("  - Examples\n", ""),
    );
    server.script(body({ examples: ["A stove[^q1]"] }, "A stove is an example of heat."));
    expect((await cli("generate", "Heat")).code).toBe(0);
    expect(vault.read("Heat.md")).toContain("## Examples\n\n- A stove[^2]");
  });

  test("a model that quotes nothing is not asked again, and their own sentences are written", async () => {
    const said = "Heat is the energy that passes from one body to another.";
    const { text, server } = await generated({ ...files, "Lecture.md": said }, body({}, "Made up"));
    expect(server.requests).toHaveLength(1);
    expect(text).toContain(`## Definition\n\n${said}[^1]`);
    expect(text).not.toContain("Sample");
  });

  test("a Stub of which they say nothing stays a Stub", async () => {
    const emptied = (value) =>
      typeof value === "string"
        ? ""
        : Array.isArray(value)
          ? []
          : Object.fromEntries(Object.entries(value).map(([key, one]) => [key, emptied(one)]));
    const { tasks, text, server } = await generated(files, ({ schema }) => ({
      value: emptied(sampleOf(schema)),
    }));
    expect(tasks).toMatchObject([{ status: "Failed", reason: { code: "sources-silent" } }]);
    expect([text, server.requests.length]).toEqual([files["Heat.md"], 1]);
  });

  test("one that is too long for the model gives its best passages", async () => {
    const filler = Array.from(
      { length: 900 },
      (_, n) => `## Part ${n}\n\n${"Sheep graze. ".repeat(30)}`,
    );
    const long = [...filler.slice(0, 700), `## Warmth\n\n${SAID}`, ...filler.slice(700)];
    const { server } = await generated({ ...files, "Lecture.md": long.join("\n\n") });
    expect(server.requests[0].prompt).toContain(SAID);
    expect(server.requests[0].prompt.length).toBeLessThan(80_000);
  });

  test("a model's own note that the user names is written from, and not cited", async () => {
    const ours = `${nodeText({ nodeState: "Draft" })}## Definition\n\n${SAID}\n`;
    const { text } = await generated(
      { ...files, "Lecture.md": ours },
      body({ definition: "Heat runs downhill.[^q1]" }, SAID),
    );
    expect(text).toContain("Heat runs downhill.\n");
    expect(text).not.toContain("[^");
  });
});

test("a body links the notes that it mentions, and the user's own text gains no link", async () => {
  const own = `${STUB}I think of the heat engine here.\n`;
  const { text } = await generated(
    { "Heat.md": own, "Heat engine.md": "A heat engine turns heat into work." },
    body({ definition: "Heat drives heat engines.", notesMeant: ["Heat engine"] }),
  );
  expect(text).toContain("I think of the heat engine here.");
  expect(text).toContain("Heat drives [[Heat engine|heat engines]].");
});

test("the writer reads the parent, and the notes on the concepts that the Stub's model named", async () => {
  const { razor, server, start } = await setUp({
    "Learning.md": "My own outline of the field.",
    "q-learning.md": "Takes the best next action for its target.",
    "Gardening.md": "Roses need sun.",
    "Log.md": `${"Much else was tried that week. ".repeat(20)}SARSA was one.`,
  });
  server.script(metadataReply({ related: ["Q-learning", "Policy"] }));
  await start(
    razor.get(Authoring).create([{ name: "SARSA", nodeType: "Entity", parents: ["Learning.md"] }]),
  );
  const { prompt } = server.requests[1];
  expect(prompt).toMatch(/SARSA was one[^]*best next action[^]*My own outline/);
  expect(prompt).not.toContain("Roses");
});

test("a revision cites and links its new sentences, and a rejected one takes its footnote along", async () => {
  const own = "Heat engines are discused here.\n\n## More\n\nLast words.\n";
  const { razor, server, start, vault } = await setUp({
    "Heat.md": own,
    "Lecture.md": LECTURE,
    "Heat engine.md": "A heat engine turns heat into work.",
    "Heat pump.md": "A heat pump moves heat.",
  });
  const reply = edits({
    changes: [{ block: 1, find: "discused", replace: "discussed" }],
    insertions: [{ after: 2, text: "Left alone, it never does what a heat pump does.[^q1]" }],
    quotations: quoting(SAID),
  });
  const revised = async (choose) => {
    vault.write("Heat.md", own);
    server.script(reply);
    const [task] = await start(
      await razor
        .get(Editing)
        .revise("Heat.md", { instruction: "Say that it flows from a hot body" }),
    );
    await razor.reviews.accept(task.taskId, choose);
    await razor.log.settle([task]);
    return vault.read("Heat.md");
  };
  const whole = await revised(undefined);
  expect(whole).toMatch(/^Heat engines are discussed here\./);
  expect(whole).toContain("what a [[Heat pump|heat pump]] does.[^1]");
  expect(footnotesOf(whole)).toHaveLength(1);
  expect(await revised([0])).toBe(own.replace("discused", "discussed"));
});

test("a revision reads about its note's subject, and not about the words of the instruction", async () => {
  const { razor } = await setUp({
    "Warmth.md": `${SAID} Its unit is the joule, and no body holds it.`,
    "Lecture.md": LECTURE,
    "Lists.md": "Each node has links.",
  });
  const job = await razor.get(Editing).revise("Warmth.md", { instruction: "Add links" });
  expect((await razor.jobs.preview(job)).sentInPart).toEqual(["Lecture.md"]);
});

test("deepen tells of a note whose name is near a child's, before it pays", async () => {
  const domain = `${nodeText({ nodeType: "Domain", nodeState: "Draft" })}## Subfields\n\n- [[Linked lists]]: x\n`;
  const { vault, server } = await setUp({ "Data.md": domain, "linked-list.md": "Nodes." });
  const { stderr } = await runCli(vault, ["deepen", "Data", "--preview"], { server });
  expect(stderr).toMatch(/similar names:\n {2}linked-list\.md/);
});

test.each(["```\nopen", "%% open\n\nstill", "$$\nopen"])(
  "a revision's footnote stands before %j",
  async (open) => {
    const { razor, server, start } = await setUp({
      "Heat.md": `Heat.\n\n${open}\n`,
      "Lecture.md": LECTURE,
    });
    server.script(
      edits({
        insertions: [{ after: 1, text: "It runs downhill.[^q1]" }],
        quotations: quoting(SAID),
      }),
    );
    const [task] = await start(await razor.get(Editing).revise("Heat.md", { instruction: "Add" }));
    const [{ after }] = (await razor.queue.proposalOf(task.taskId)).changes.files;
    expect(after).toMatch(/\n\[\^1\]: .*\n\n[`%$]/);
    expect(after.endsWith(`${open}\n`)).toBe(true);
  },
);

describe("what is sent", () => {
  const create = ["create", "Heat", "--type", "Entity", "--yes"];
  const notes = { "Lecture.md": LECTURE, "Diary.md": "The heat kept me awake." };
  async function sentBy(args: string[], prepare?, answers?: string[]) {
    const rig = await setUp(notes);
    await prepare?.(rig);
    await rig.razor.close();
    const ran = await runCli(rig.vault, args, { server: rig.server, answers });
    const prompts = rig.server.requests.map(({ prompt }) => prompt);
    return { ...rig, ...ran, prompts, sent: prompts.join() };
  }

  test("is listed in the preview, and reaches all three calls", async () => {
    const { json } = await sentBy(["create", "heat", "--preview", "--json"]);
    expect(json.sentInPart.sort()).toEqual(["Diary.md", "Lecture.md"]);
    expect(json.context).toEqual({ mode: "passages", atMost: 24 });
    const { prompts } = await sentBy(["create", "heat", "--name", "Heat", "--yes"]);
    expect(prompts.map((prompt) => prompt.includes(SAID))).toEqual([true, true, true]);
  });

  test("is nothing for a concept that has a note, and the preview says why", async () => {
    const { json, stderr } = await sentBy(["create", "lecture", "--preview", "--json"]);
    expect(json).toMatchObject({ predicted_tokens: 0, destinations: [] });
    expect(stderr).toContain("Already in the vault: Lecture.md");
  });

  test("leaves out a note that is unticked, or all", async () => {
    const without = await sentBy([
      "create",
      "heat",
      "--name",
      "Heat",
      "--yes",
      "--without",
      "Diary",
    ]);
    expect(without.sent).toContain(SAID);
    expect(without.sent).not.toMatch(/Diary|awake/);
    const none = await sentBy([...create, "--no-context", "--guidance", "For a child"]);
    expect(none.vault.read(pathOf("Heat"))).toContain("nodeState: Draft");
    expect(none.sent).not.toMatch(/Diary|awake|Lecture|flows/);
    expect(none.prompts[1]).toContain("For a child");
  });

  test.each([["--without", "Diary"], ["--no-context"]])(
    "by a revision and its check obeys %s",
    async (...flags) => {
      const quoter = `${nodeText({ nodeState: "Draft" })}## Definition\n\nHeat kept me awake.[^1]\n\n[^1]: “x” — [[Diary]]\n`;
      const prepare = async ({ vault }) => {
        vault.write("Heat.md", "Heat, as in the lecture.");
        vault.write("Warmth.md", quoter);
      };
      const { sent, prompts } = await sentBy(
        ["revise", "Heat", "Improve", "--yes", ...flags],
        prepare,
      );
      expect(prompts).toHaveLength(flags.length);
      expect(sent).not.toMatch(/awake/);
    },
  );

  test("stops if the settings that limited it are lost", async () => {
    const { vault, server } = await sentBy(["config", "vaultContext", "none"]);
    vault.remove(".obsidian/plugins/cognitive-razor/data.json");
    expect((await runCli(vault, [...create, "--json"], { server })).json.error.code).toBe(
      "needs-repair",
    );
    await runCli(vault, ["repair", "--restore"]);
    await runCli(vault, create, { server });
    expect(server.requests).toHaveLength(2);
    expect(JSON.stringify(server.requests)).not.toContain("Lecture");
  });

  test("leaves out an unticked note that is renamed while the job waits", async () => {
    const { razor, queue, vault, server, restart } = await setUp({ ...notes, "Heat.md": STUB });
    await queue.pauseAll();
    const job = await razor.get(Editing).generate("Heat.md");
    const tasks = await razor.jobs.start({ ...job, context: { without: ["Diary.md"] } });
    vault.move("Diary.md", "Journal.md");
    const later = await restart();
    await later.queue.resumeAll();
    expect(statusesOf(await later.log.settle(tasks))).toEqual(["Completed"]);
    expect(server.requests[0].prompt).toContain(SAID);
    expect(server.requests[0].prompt).not.toContain("awake");
  });

  const PLUGIN = ".obsidian/plugins/cognitive-razor";
  const usedBefore = {
    "its settings": async ({ vault }) =>
      vault.write(`${PLUGIN}/data.json`, '{"format":"cognitive-razor/settings","formatVersion":1}'),
    "only its queue": async ({ queue }) => {
      await queue.pauseAll();
      await queue.resumeAll();
    },
  };

  test.each(Object.entries(usedBefore))(
    "is names only, in a vault that an earlier version left with %s",
    async (_, prepare) => {
      const { sent, stderr, vault, server } = await sentBy(create, prepare);
      expect(sent).toContain("- Lecture");
      expect(sent).not.toMatch(/flows|awake/);
      expect(stderr).toContain("vaultContext passages");
      await runCli(vault, ["create", "Cold body", "--type", "Entity", "--yes"], { server });
      expect(JSON.stringify(server.requests)).not.toMatch(/flows|awake/);
      await runCli(vault, /"(config [^"]*)"/.exec(stderr)[1].split(" "));
      await runCli(vault, ["create", "Hot body", "--type", "Entity", "--yes"], { server });
      expect(server.requests.at(-1).prompt).toContain(SAID);
    },
  );

  test.each([
    ["y", true],
    ["", false],
  ])("is asked about once there, and the answer %j holds", async (answer, isSent) => {
    const typed = (name) => ["create", name, "--type", "Entity"];
    const { vault, server, sent } = await sentBy(typed("Heat"), usedBefore["its settings"], [
      answer,
    ]);
    expect(sent.includes(SAID)).toBe(isSent);
    const { code, stderr } = await runCli(vault, typed("Cold body"), { server, answers: [] });
    expect([code, stderr.includes("from now on")]).toEqual([0, false]);
    expect(server.requests.at(-1).prompt.includes(SAID)).toBe(isSent);
  });

  test("stays passages in a new vault, whatever is done first", async () => {
    const { vault, server } = await sentBy(["adopt", "Diary", "--type", "Entity", "--yes"]);
    expect((await runCli(vault, ["config", "noteLanguage", "en"])).code).toBe(0);
    await runCli(vault, create, { server });
    expect(server.requests.at(-1).prompt).toContain(SAID);
  });
});

describe("privacy follows a passage", () => {
  test("a note that any model may read is not written from one for local models", async () => {
    const files = { "Work/Lecture.md": LECTURE, "Heat.md": STUB, "Work/Heat.md": nodeText() };
    const { razor, server, start } = await setUp(files);
    await razor.settings.update((settings) => ({ ...settings, localOnlyFolders: ["Work"] }));
    for (const path of ["Heat.md", "Work/Heat.md"])
      await start(await razor.get(Editing).generate(path));
    expect(server.requests.map(({ prompt }) => prompt.includes(SAID))).toEqual([false, true]);
  });

  test.each(["our rules", "Obsidian"])(
    "a note that quotes another is withheld once %s exclude that",
    async (by) => {
      const { razor, server, start, setRules, revise, vault } = await withRemoteModel({
        "Heat.md": STUB,
        "Diary/Lecture.md": LECTURE,
      });
      server.script(body({ definition: "Heat runs downhill.[^q1]" }, SAID));
      await start(razor.get(Editing).generate("Heat.md"));
      if (by === "Obsidian") vault.write(".obsidian/app.json", '{"userIgnoreFilters":["Diary/"]}');
      else await setRules(excluding("Diary"));
      await expect(revise("Heat.md")).rejects.toMatchObject(problem("note-excluded"));
      expect(server.requests).toHaveLength(1);
    },
  );

  test("a quotation cannot spell out the name of a withheld note", async () => {
    const { razor, server, start, vault, sent } = await withRemoteModel(
      { "Heat.md": STUB, "Diary/Zorb.md": "", "Lecture.md": "Heat is what [[Zorb]] told me of." },
      excluding("Diary"),
    );
    const quote = "Heat is what [[withheld note 1]] told me of.";
    server.script(body({ definition: "Heat was told of.[^q1]" }, quote));
    await start(razor.get(Editing).generate("Heat.md"));
    expect(sent()).toContain(quote);
    expect(vault.read("Heat.md")).toContain("Heat was told of.\n");
    expect(vault.read("Heat.md")).not.toMatch(/Zorb|withheld/);
  });
});
