import { describe, expect, test } from "vitest";
import { withLocality } from "../../../src/core/models/profile";
import { liveSyntaxIn } from "../../../src/core/notes/live/scan";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { FactChecker } from "../../../src/features/facts/fact-checker";
import { Answers } from "../../../src/features/search/answers";
import { fieldsOf } from "../../support/built-in-types";
import { openRazor, testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";
import {
  answering,
  FILES,
  HONEST,
  LEAD_MELTS,
  MELTS,
  passagesIn,
  QUESTION,
  SILENT,
} from "./harness";

const SAVED = "Concepts/Answers/At what temperature does tin melt.md";

async function setUp(reply = HONEST, files: Record<string, string> = FILES) {
  const [vault, server] = [tempVault(files), await testServer({ handler: () => reply })];
  const run = (...args: string[]) => runCli(vault, args, { server });
  const ask = async (...args: string[]) => (await run("ask", QUESTION, ...args, "--json")).json;
  return { vault, server, run, ask };
}

describe("an answer", () => {
  test("leads from each statement to its passage, and writes nothing", async () => {
    const { vault, server, ask } = await setUp();
    const before = vault.picture();
    expect(await ask()).toMatchObject({
      answered: true,
      answer: "It takes 232 °C to melt tin. [1]",
      citations: [{ path: "Metals/Tin.md", heading: "Heat", page: null, quote: MELTS }],
      tasks: [{ taskType: "Answer", status: "Completed" }],
    });
    expect(server.requests).toHaveLength(1);
    expect(server.requests[0].prompt).not.toMatch(/kiln|owls/);
    expect(vault.picture()).toEqual(before);
  });

  test("loses each sentence whose quotation is missing or made up, and says so", async () => {
    const statements = [
      "Tin is magnetic.[^q2] Tin melts at 232 °C.[^q1] mRNA of Bees adores it.",
      "锡很软。锡在 232 °C 熔化。[^q1]铅在 327 °C 熔化。[^q3]锡有毒。",
    ];
    const { ask, run } = await setUp(
      answering(statements, [MELTS, "Tin is a strong magnet.", LEAD_MELTS]),
    );
    const json = await ask();
    expect(json.statements).toEqual([
      { text: "Tin melts at 232 °C.", cites: [1] },
      { text: "锡在 232 °C 熔化。", cites: [1] },
      { text: "铅在 327 °C 熔化。", cites: [2] },
    ]);
    expect(json.citations.map(({ path }) => path)).toEqual(["Metals/Tin.md", "Metals/Lead.md"]);
    const { stdout } = await run("answer", json.tasks[0].taskId);
    expect(stdout).toContain("from your notes: 4 statements.");
    expect(stdout).not.toMatch(/magnet|Bees|有毒/);
  });

  test("with no confirmed quotation is not shown, and is not taken for silence", async () => {
    const { ask } = await setUp(
      answering(["Tin melts at 900 °C.[^q1]"], ["Tin melts at 900 degrees."]),
    );
    const json = await ask();
    expect(json).toMatchObject({ answered: false, outcome: "unconfirmed", citations: [] });
    expect(json.answer).not.toContain("900");
  });

  test("says when it is only a part", async () => {
    const { run } = await setUp({ value: { ...HONEST.value, coverage: "partial" } });
    expect((await run("ask", QUESTION)).stdout).toContain("Your notes answer only part of this.");
  });

  test.each([SILENT, { value: { ...HONEST.value, coverage: "none" } }])(
    "is a plain refusal when the notes do not say, and nothing is saved (%#)",
    async (reply) => {
      const { vault, ask } = await setUp(reply);
      const before = vault.picture();
      const refusal = { answered: false, answer: "Your notes do not say.", citations: [] };
      expect(await ask("--save")).toMatchObject(refusal);
      expect(vault.picture()).toEqual(before);
    },
  );

  test("costs nothing when no passage matches", async () => {
    const { server, ask } = await setUp();
    expect(await ask("--in", "Birds")).toMatchObject({ answered: false, outcome: "silent" });
    expect(server.requests).toEqual([]);
  });

  test("reads past Drafts that cite nothing, and names them when nothing else answers", async () => {
    const draft = () =>
      `${nodeText({ nodeState: "Draft" })}## ${fieldsOf("Entity")[0].heading.en}\n\nTin will melt at some temperature.\n`;
    const drafts = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [`Tin ${n}.md`, draft()]));
    const { server, ask } = await setUp(SILENT, { ...FILES, ...drafts });
    expect((await ask()).answer).toMatch(/^Your notes do not say\. .*Evergreen.*Tin 1/);
    expect(server.requests[0].prompt).toContain(MELTS);
    expect(server.requests[0].prompt).not.toContain("some temperature");
  });

  test("sends passages whatever is set for new notes, but none of a note that is left out", async () => {
    const { server, run } = await setUp();
    await run("config", "set", "vaultContext", "ask");
    const { json } = await run("estimate", "ask", QUESTION, "--without", "Lead", "--json");
    expect([json.sentInFull, json.sentInPart]).toEqual([[], ["Metals/Tin.md"]]);
    expect((await run("ask", QUESTION, "--without", "Lead")).stderr).not.toContain("vaultContext");
    expect(server.requests[0].prompt).toContain(MELTS);
    expect(server.requests[0].prompt).not.toContain("Lead");
  });

  test("gives way to the passages when there is no model", async () => {
    const { code, json } = await runCli(tempVault(FILES), ["ask", QUESTION, "--json"]);
    expect([code, json.answered, json.tasks, json.citations]).toEqual([0, false, [], []]);
    expect(json.hits[0].text).toContain(MELTS);
  });

  test("has a preview and an explanation, and its trace holds no note text", async () => {
    const { server, run, ask } = await setUp();
    const { stdout: preview } = await run("estimate", "ask", QUESTION);
    expect(preview).toMatch(/tokens[^]*Metals\/Tin\.md/);
    expect(server.requests).toEqual([]);
    const [{ taskId }] = (await ask()).tasks;
    expect((await run("explain", taskId)).stdout).toContain("test-model");
    const { trace } = (await run("history", taskId, "--json")).json.details[0];
    expect(trace.map(({ type }) => type)).toContain("cost_predicted");
    expect(JSON.stringify(trace)).not.toMatch(/Celsius|melt/);
  });

  test("rests on several passages of a note, in their order, as far as the context goes", async () => {
    const steps = Array.from(
      { length: 8 },
      (_, n) => `## Step ${n}\n\n${"Tin will melt. ".repeat(60 + n)}`,
    );
    const { vault, server } = await setUp(SILENT, { "Tin.md": steps.join("\n\n") });
    const shown: string[][] = [];
    for (const contextTokens of [32_000, 2_600]) {
      const forcedProfile = () => server.profile("openai", { contextTokens });
      const razor = await openRazor(vault, { forcedProfile });
      const [task] = await razor.log.settle(
        await razor.jobs.start(await razor.get(Answers).ask(QUESTION)),
      );
      expect(task.status).toBe("Completed");
      shown.push(passagesIn(server.requests.at(-1)).map((text) => /Step (\d)/.exec(text)[1]));
      await razor.close();
    }
    expect(shown[0].join("")).toBe("01234567");
    expect(shown[1]).toHaveLength(2);
  });
});

describe("an earlier answer", () => {
  test.each([
    ["exclusions.tags", "metal"],
    ["exclusions.folders", "Metals/Lead.md"],
  ])("is withheld while %s has %s", async (key, rule) => {
    const { run, ask } = await setUp();
    const [{ taskId }] = (await ask()).tasks;
    await run("config", key, rule);
    for (const flags of [[], ["--json"], ["--save"]]) {
      const { code, stdout, stderr } = await run("answer", taskId, ...flags);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("now excluded")]);
      expect(stdout + stderr).not.toContain("melt");
    }
    await run("config", key, "[]");
    expect((await run("answer", taskId)).stdout).toContain(MELTS);
  });

  test("is withheld once its source has moved into an excluded folder", async () => {
    const { vault, run, ask } = await setUp();
    await run("config", "exclusions.folders", "Birds");
    const [{ taskId }] = (await ask()).tasks;
    expect((await run("answer", taskId)).stdout).toContain(MELTS);
    vault.move("Metals/Tin.md", "Birds/Tin.md");
    expect((await run("answer", taskId)).stderr).toContain("is not shown");
  });
});

describe("a saved answer", () => {
  test("is a note with footnotes, which undo takes back", async () => {
    const { vault, run, ask } = await setUp();
    const before = vault.picture();
    const { tasks } = await ask("--save");
    expect(tasks[1].paths).toEqual([SAVED]);
    expect(vault.read(SAVED)).toContain(
      `It takes 232 °C to melt tin.[^1]\n\n[^1]: “${MELTS}” — [[Tin#Heat|Tin › Heat]]\n`,
    );
    await run("undo", "--last");
    expect(vault.picture()).toEqual(before);
  });

  test("can be saved later at no cost, and never replaces another", async () => {
    const { vault, server, run, ask } = await setUp();
    const [{ taskId }] = (await ask("--save")).tasks;
    await run("answer", taskId, "--save");
    expect(vault.read(SAVED.replace(".md", " 2.md"))).toBe(vault.read(SAVED));
    expect(server.requests).toHaveLength(1);
  });

  test("is refused once a note that it drew on has moved", async () => {
    const { vault, run, ask } = await setUp();
    const [{ taskId }] = (await ask()).tasks;
    vault.move("Metals/Lead.md", "Birds/Lead.md");
    const { code, stderr } = await run("answer", taskId, "--save");
    expect([code, stderr]).toEqual([1, expect.stringContaining("Metals/Lead.md")]);
  });

  test("holds nothing of the model's that loads, runs or links", async () => {
    const hostile =
      "# Tin ![x](Owl.md) <img src=x> `$= dv.x` [[Owl|melts]] #secret <% tp.x %> %% at $2**8$.[^q1]";
    const { vault, ask } = await setUp(answering([hostile], [MELTS]));
    await ask("--save");
    const [statement] = vault.read(SAVED).split("---\n").at(-1).trim().split("[^1]");
    expect(liveSyntaxIn(statement)).toEqual([]);
    expect(statement).toContain("$2**8$");
    expect(statement).not.toMatch(/Owl|(?:^| )#/);
  });

  test("is not found by search, and is no source, no evidence and no duplicate, wherever it lies", async () => {
    const { vault, server, run, ask } = await setUp();
    await ask("--save");
    vault.move(SAVED, "Metals/Kept.md");
    await ask("--save");
    expect(passagesIn(server.requests[1])).toEqual(passagesIn(server.requests[0]));
    expect((await run("search", "takes", "--json")).json.hits).toEqual([]);
    expect(JSON.stringify(vault.stored("data/search/"))).not.toContain("Kept");

    const razor = await openRazor(vault, { server });
    expect((await razor.get(DuplicateFinder).scan()).pairs).toEqual([]);
    const evidence = { kind: "vault", folder: "Metals" } as const;
    const check = await razor.get(FactChecker).verify("Metals/Tin.md", { evidence });
    expect((await razor.jobs.preview(check)).sentInFull).toEqual([
      "Metals/Tin.md",
      "Metals/Lead.md",
    ]);
  });

  test.each(["Metals/Tin.md", "Vault/Lead.md"])(
    "is as private as %s, cited or only read",
    async (path) => {
      const files = {
        "Metals/Tin.md": FILES["Metals/Tin.md"],
        "Vault/Lead.md": FILES["Metals/Lead.md"],
      };
      const { vault, ask } = await setUp(HONEST, files);
      await ask("--save");
      const { settings, privacy } = await openRazor(vault);
      const mayGoUnder = async (rules) => {
        await settings.update((old) => ({ ...old, ...rules(old) }));
        await privacy.look();
        return [await privacy.allows(SAVED, true), await privacy.allows(SAVED, false)];
      };
      const folders = [path.split("/")[0]];
      expect(await mayGoUnder(() => ({}))).toEqual([true, true]);
      expect(await mayGoUnder(() => ({ localOnlyFolders: folders }))).toEqual([true, false]);
      expect(await mayGoUnder((old) => ({ exclusions: { ...old.exclusions, folders } }))).toEqual([
        false,
        false,
      ]);
    },
  );
});

test("a note that the question names is read, however many others say more of it", async () => {
  const others = Array.from({ length: 9 }, (_, n) => [
    `Fleeting and permanent notes differ ${n}.md`,
    "How do fleeting notes differ from permanent notes? They differ.",
  ]);
  const vault = tempVault({
    ...Object.fromEntries(others),
    "Fleeting notes.md": "Jotted down in haste.",
  });
  const server = await testServer();
  await runCli(vault, ["ask", "How do fleeting notes differ from permanent notes?"], { server });
  expect(server.requests[0].prompt).toContain("Jotted down in haste.");
});

test("a remote model sees no passage of a local-only note", async () => {
  const { vault, server } = await setUp(SILENT, {
    ...FILES,
    "Diary/Pewter.md": "My tin will melt.",
  });
  const forcedProfile = () => withLocality(server.profile(), "remote");
  const razor = await openRazor(vault, { forcedProfile });
  await razor.settings.update((old) => ({ ...old, localOnlyFolders: ["Diary"] }));
  await razor.log.settle(await razor.jobs.start(await razor.get(Answers).ask(QUESTION)));
  expect(server.requests[0].prompt).toContain(MELTS);
  expect(server.requests[0].prompt).not.toMatch(/Pewter|My tin/);
});

test("a preview names a provider's embedding model, and sends it nothing", async () => {
  const { vault, server } = await setUp();
  const embedder = await testServer();
  const razor = await openRazor(vault, { server });
  const profile = withLocality(embedder.profile("openai", { providerId: "vectors" }), "remote");
  await razor.providers.save(profile);
  await razor.embeddings.switchOn({ profile, modelName: "embedder" });
  const job = await razor.get(Answers).ask(QUESTION);
  expect(await razor.jobs.preview(job)).toMatchObject({
    destinations: [{ isLocal: true }, { modelName: "embedder", isLocal: false }],
    context: { atMost: 48 },
  });
  expect(embedder.embeddingRequests).toEqual([]);
  await razor.log.settle(await razor.jobs.start(job));
  expect(embedder.embeddingRequests.map(({ texts }) => texts)).toContainEqual([QUESTION]);
});
