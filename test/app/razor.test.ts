import { expect, test } from "vitest";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { problem } from "../core/ports/temp-folder";
import { draft, setUp, stub } from "../core/queue/harness";
import { metadataReply } from "../support/authoring-replies";
import { bodySchema } from "../support/built-in-types";
import { sampleOf } from "../support/model-server";
import { openRazor } from "../support/open-razor";
import { nodeText, PLUGIN_DIR, tempVault } from "../support/temp-vault";

test("opening a vault, even one with queued work, writes nothing and sends nothing", async () => {
  const { razor, server, vault, restart } = await setUp({
    "Gutted.md": nodeText({ nodeState: "Draft" }),
  });
  expect(vault.stored()).toEqual({});
  const hold = server.hold();
  await razor.queue.submit([draft("A")]);
  await hold.arrived;
  await razor.close();
  const before = [vault.picture(), vault.stored()];

  const next = await restart();
  expect((await next.inspector.status()).outOfSchema).toMatchObject([{ path: "Gutted.md" }]);
  await next.close();
  expect([vault.picture(), vault.stored()]).toEqual(before);
  expect(server.requests).toHaveLength(1);
});

test("all that is stored is versioned JSON under data/", async () => {
  const { razor, run, vault } = await setUp();
  await run(draft("A"));
  await razor.close();
  expect(Object.keys(vault.stored()).length).toBeGreaterThan(4);
  for (const [path, text] of Object.entries(vault.stored())) {
    if (path === "data/search/.gitignore") continue;
    expect(path).toMatch(/^data\/.*\.json$/);
    expect(JSON.parse(text)).toMatchObject({ formatVersion: expect.any(Number) });
  }
});

test("a trace holds attempts, provider and tokens, and neither key nor note text", async () => {
  const files = { "Heat.md": `${nodeText()}My private jotting.` };
  const { razor, server, vault, start, run } = await setUp(files, { keyFor: () => "secret-key" });
  server.script({ text: "My private jotting, echoed." }, { usage: { input: 12, output: 34 } });
  const [task] = await start(await razor.get(Editing).generate("Heat.md"));
  server.handle(() => metadataReply({ aliases: "My private jotting" }));
  await run(stub("Fails"));
  await razor.close();

  expect(await razor.log.traceOf(task.taskId)).toMatchObject([
    { type: "task_queued" },
    { type: "task_started" },
    { type: "cost_predicted" },
    { type: "agent_report", payload: { attempt: 1, outcome: "invalid-reply" } },
    { payload: { providerId: "custom", attempt: 2, usage: { inputTokens: 12, outputTokens: 34 } } },
    { type: "changes_applied", payload: { files: 1, linesRemoved: 1 } },
    { type: "task_finished" },
  ]);
  const holding = (pattern) =>
    Object.entries(vault.stored()).flatMap(([path, text]) => (pattern.test(text) ? path : []));
  expect(holding(/secret-key/)).toEqual([]);
  expect(holding(/private jotting|Sample genus/)).toEqual([
    `data/snapshots/${task.undoPointer}.json`,
  ]);
});

test("a chain is refused before its first call when a later step lacks a capability", async () => {
  const { razor, server, start } = await setUp({}, { forcedProfile: () => null });
  await razor.providers.save(server.profile());
  await razor.providers.save(server.profile("openai", { providerId: "mute", capabilities: [] }));
  await razor.providers.choose("mute", "ContentSynthesis");
  await expect(
    start(razor.get(Authoring).create([{ name: "A", nodeType: "Entity" }])),
  ).rejects.toMatchObject({
    problem: { code: "missing-capability", provider: "mute", capability: "chat" },
  });
  expect(server.requests).toEqual([]);
  expect(razor.queue.view().tasks).toEqual([]);
});

test("changing provider changes neither the prompts nor the note", async () => {
  const request = draft("Heat");
  const outcomes = [];
  for (const api of ["openai", "gemini", "ollama"]) {
    const { razor, server, vault, run } = await setUp({}, { forcedProfile: () => null });
    await razor.providers.save(server.profile(api));
    server.script(metadataReply(), { value: sampleOf(bodySchema("Entity")) });
    await run(request);
    expect(server.requests).toMatchObject([{ api }, { api }]);
    outcomes.push([vault.picture(), server.requests.map(({ messages }) => messages)]);
  }
  expect(outcomes).toEqual(Array(3).fill(outcomes[0]));
});

test.each(['{"theirs":true}', '{"format":"markdown"}'])(
  "another plugin's settings, %s, are not ours, and are copied before they are replaced",
  async (theirs) => {
    const vault = tempVault({ [`${PLUGIN_DIR}/data.json`]: theirs });
    const razor = await openRazor(vault);
    expect(vault.stored()).toEqual({ "data.json": theirs });
    await razor.settings.update((settings) => ({ ...settings, noteLanguage: "zh" }));
    expect(Object.values(vault.stored("data/earlier"))).toEqual([theirs]);
    expect((await openRazor(vault)).settings.current.noteLanguage).toBe("zh");
  },
);

test("two processes' changes to the settings are both kept, and a newer version's are untouched", async () => {
  const vault = tempVault();
  const [one, other] = [await openRazor(vault), await openRazor(vault)];
  await one.settings.update((settings) => ({ ...settings, noteLanguage: "zh" }));
  await other.settings.update((settings) => ({ ...settings, snapshotRetentionDays: 7 }));
  expect(other.settings.current).toMatchObject({ noteLanguage: "zh", snapshotRetentionDays: 7 });

  vault.edit(`${PLUGIN_DIR}/data.json`, (text) => text.replace(/(formatVersion": )\d+/, "$199"));
  const newer = vault.stored();
  await expect(one.settings.update((same) => same)).rejects.toMatchObject(problem("newer-format"));
  expect(vault.stored()).toEqual(newer);
});
