import { describe, expect, test } from "vitest";
import { readFrontmatter } from "../../../src/core/notes/frontmatter";
import { noteNameOf } from "../../../src/core/notes/names";
import { BUILT_IN_TYPES } from "../../../src/core/notes/node-types";
import { splitSections } from "../../../src/core/notes/sections";
import { PROMPTS } from "../../../src/features/authoring/prompts";
import { Authoring } from "../../../src/features/authoring/authoring";
import { problem } from "../../core/ports/temp-folder";
import { draft, pathOf, setUp, statusesOf, stub } from "../../core/queue/harness";
import { conceptReply, metadataReply } from "../../support/authoring-replies";
import { bodySchema, fieldsOf, parseBody } from "../../support/built-in-types";
import { sampleOf } from "../../support/model-server";

const propertiesOf = (text) => readFrontmatter("", text).properties;
const entityBody = (fields) => ({ value: { ...sampleOf(bodySchema("Entity")), ...fields } });

test.each(BUILT_IN_TYPES)(
  "%s: prompt, request and note all follow the one schema",
  async (nodeType) => {
    const { razor, server, vault, start } = await setUp();
    const [, { paths }] = await start(razor.get(Authoring).create([{ name: "Heat", nodeType }]));
    const keys = fieldsOf(nodeType).map((field) => field.key);
    expect(server.requests).toHaveLength(2);
    expect(Object.keys(server.requests[1].schema.properties)).toEqual(keys);
    for (const key of keys) expect(server.requests[1].prompt).toContain(`- ${key} (`);
    expect(propertiesOf(vault.read(paths[0]))).toMatchObject({ nodeType, nodeState: "Draft" });
    expect(parseBody(nodeType, vault.read(paths[0])).missing).toEqual([]);
  },
);

test("identifying a phrase ranks all five types and writes nothing", async () => {
  const { razor, server, vault, start } = await setUp();
  server.script(conceptReply("Thermodynamics", "Domain", ["热力学"]));
  const [{ taskId }] = await start(razor.get(Authoring).identify("热力学"));
  const { name, aliases, candidates } = await razor.get(Authoring).conceptOf(taskId);
  expect([name, aliases]).toEqual(["Thermodynamics", ["热力学"]]);
  expect(candidates[0]).toMatchObject({ nodeType: "Domain", probability: expect.closeTo(0.6) });
  expect(candidates).toHaveLength(5);
  expect(vault.picture()).toEqual({});
});

describe("replies", () => {
  test.each([
    ["reply-cut-short", { text: '{"definition": "Energy in', finish: "cut-short" }],
    ["reasoning-only", { text: "", reasoning: "Let me think." }],
    ["invalid-reply", metadataReply({ definition: undefined })],
    ["not-an-api", { body: "<html>Sign in</html>", headers: { "content-type": "text/html" } }],
  ])("%s fails by name with nothing written", async (code, reply) => {
    const { run, server, vault } = await setUp();
    server.handle(() => reply);
    expect(await run(draft("Heat"))).toMatchObject([{ status: "Failed", reason: { code } }]);
    expect(vault.picture()).toEqual({});
  });

  test("an invalid body is asked for again with its errors, and the note stays a Stub", async () => {
    const { run, server, vault } = await setUp();
    server.script({});
    server.handle(() => entityBody({ examples: "not a list" }));
    expect(statusesOf(await run(draft("Heat")))).toEqual(["Completed", "Failed"]);
    expect(server.requests[2].messages.at(-1).content).toContain("examples");
    expect(vault.read(pathOf("Heat"))).toMatch(/nodeState: Stub\n[^#]*---\n$/);
  });

  test("reasoning and fences stay out of the note, and a definition reads back the same", async () => {
    const { run, server, vault } = await setUp();
    const definition = 'Heat: energy in transit # "roughly."';
    const json = JSON.stringify(metadataReply({ definition }).value);
    server.script({ text: `<think>Hmm {"a": 1}</think>\n\`\`\`json\n${json}\n\`\`\`` });
    await run(stub("Heat"));
    expect(propertiesOf(vault.read(pathOf("Heat"))).definition).toBe(definition);
    expect(vault.read(pathOf("Heat"))).not.toContain("Hmm");
  });

  test("a form of request that the server refused is not tried again after a restart", async () => {
    const { run, server, restart } = await setUp();
    const refusal = { error: { message: "Unsupported parameter: 'max_tokens'" } };
    server.handle(({ body }) => ("max_tokens" in body ? { status: 400, body: refusal } : {}));
    await run(stub("A"));
    const next = await restart();
    const tasks = await next.log.settle(await next.queue.submit([stub("B")]));
    expect(statusesOf(tasks)).toEqual(["Completed"]);
    expect(server.requests).toHaveLength(3);
  });

  test("markup in a reply stays text, while math and half an emoji do no harm", async () => {
    const { run, server, vault } = await setUp();
    const markup = [
      "---\n## Verification\n<script>go()</script> ![](pixel.png)",
      "<% tp.go() %> $E = mc^2$ \ud83d\n```dataviewjs\ngo()\n```",
    ].join("\n");
    server.script(metadataReply({ definition: markup }), entityBody({ definition: markup }));
    expect(statusesOf(await run(draft("Heat")))).toEqual(["Completed", "Completed"]);
    const text = vault.read(pathOf("Heat"));
    const body = text.slice(text.indexOf("\n# Heat"));
    expect(splitSections(text)).toHaveLength(fieldsOf("Entity").length);
    expect(text).not.toContain("<%");
    expect(body).not.toMatch(/[^\\](<script|!\[\]\()|^```dataviewjs/m);
    expect(body).toContain("$E = mc^2$");
  });

  test("a reference from the model's memory reaches neither Stub nor Draft", async () => {
    const { run, server, vault } = await setUp();
    const definition =
      "Energy in transit, says [Joule](https://invented.example/1850) [1][^9] [@joule1850].";
    server.script(metadataReply({ definition }), entityBody({ definition }));
    await run(draft("Heat"));
    const text = vault.read(pathOf("Heat"));
    expect(text.match(/Energy in transit, says Joule\./g)).toHaveLength(2);
    expect(text).not.toContain("invented.example");
  });

  test("a doubtful reference is asked for again, and the plain words are written", async () => {
    const { run, server, vault } = await setUp();
    const bodies = ["Joule (1850) measured it.", "Joule measured it in 1850."];
    server.script(metadataReply(), ...bodies.map((definition) => entityBody({ definition })));
    await run(draft("Heat"));
    expect(server.requests[2].prompt).toContain("not shown: “Joule (1850)”");
    expect(vault.read(pathOf("Heat"))).toContain(bodies[1]);
  });

  test("a reply that is paid for is used when a cap stops the next try", async () => {
    const { razor, run, server, vault } = await setUp();
    await razor.spending.setCap("day", { tokens: 100_000 });
    server.script(metadataReply(), async () => {
      await razor.spending.setCap("day", { tokens: 1 });
      return entityBody({ definition: "It flows from hot to cold. Joule (1850) measured it." });
    });
    await run(draft("Heat"));
    expect(vault.read(pathOf("Heat"))).toContain("to cold. (Text is left out here");
  });

  test.each([
    ["en", "It flows. (Text is left out here"],
    ["zh", "It flows. （此处略去"],
  ])(
    "if no try is clean, a notice in %s stands for the sentence",
    async (noteLanguage, written) => {
      const { razor, run, server, vault } = await setUp();
      await razor.settings.update((all) => ({ ...all, noteLanguage }));
      const body = entityBody({ definition: "It flows. Smith et al. (2020) found why." });
      server.script(metadataReply(), body, body, { value: {} });
      await run(draft("Heat"));
      expect(server.requests).toHaveLength(4);
      expect(vault.read(pathOf("Heat"))).toContain(written);
      expect(vault.read(pathOf("Heat"))).not.toContain("Smith");
    },
  );

  test("no notice stands for a definition: the task fails, and quotes the reference", async () => {
    const { run, server, vault } = await setUp();
    const before = vault.picture();
    server.handle(() => metadataReply({ definition: "Energy in transit, after Joule (1850)." }));
    expect(JSON.stringify(await run(stub("Heat")))).toMatch(/invalid-reply.*Joule \(1850\)/);
    expect(vault.picture()).toEqual(before);
  });

  test("a prompt's example is no source", async () => {
    const { razor, run, server, vault } = await setUp();
    const reply = metadataReply({ definition: "Energy in transit (Joule, 1850, p. 4)." });
    await razor.prompts.override(PROMPTS.metadata, {
      examples: [{ variables: {}, data: { concept: "Heat" }, reply: reply.value }],
    });
    server.script(reply);
    await run(draft("Heat"));
    expect(server.requests[0].prompt).toContain("Joule");
    expect(vault.read(pathOf("Heat"))).toContain("definition: Energy in transit.\n");
  });
});

describe("names", () => {
  test("each gets a distinct, legal, linkable file, and stays as title and alias", async () => {
    const names = ["TCP/IP: what is it?", "C#", "C", "NUL", "..", "热力学"];
    const { razor, run, vault } = await setUp();
    const tasks = await run(...names.map(draft));
    for (const name of names) {
      const [path] = tasks.find((task) => task.label === name).paths;
      expect(path).toMatch(/^Concepts\/Entities\/(?!\.|NUL\.)[^\\/:*?"<>|#^[\]]+\.md$/);
      expect((await razor.catalog.find(`[[${noteNameOf(path)}]]`)).path).toBe(path);
      expect([noteNameOf(path), ...propertiesOf(vault.read(path)).aliases]).toContain(name);
      expect(vault.read(path).replaceAll("\\", "")).toContain(`\n# ${name}\n`);
    }
  });

  test.each(["CAFÉ", "Cafe\u0301"])("Café is taken by %s, and nothing is spent", async (name) => {
    const { run, server, vault } = await setUp({ [pathOf(name)]: "Mine." });
    const before = vault.picture();
    expect(await run(draft("Café"))).toMatchObject([{ reason: { code: "name-taken" } }]);
    expect(server.requests).toEqual([]);
    expect(vault.picture()).toEqual(before);
  });

  test("links that a new note would capture are told first, and it needs consent", async () => {
    const { razor, run } = await setUp({ "Far/Heat.md": "", [pathOf("Fire")]: "See [[Heat]]." });
    expect(
      (await razor.get(Authoring).plan({ name: "Heat", nodeType: "Entity" })).capturedLinks,
    ).toEqual([{ path: pathOf("Fire"), nowReaches: "Far/Heat.md" }]);
    expect(await run(stub("Heat"))).toMatchObject([{ reason: { code: "name-in-use" } }]);
  });

  test("a name that shows nothing is refused", async () => {
    const { razor } = await setUp();
    const create = async () =>
      razor.get(Authoring).create([{ name: " \u200B", nodeType: "Entity" }]);
    await expect(create()).rejects.toMatchObject(problem("empty-input"));
  });
});
