import { expect, test } from "vitest";
import type { Http } from "../../../src/core/ports/http";
import { Authoring } from "../../../src/features/authoring/authoring";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { openHeld, writeHeld } from "../../../src/features/duplicates/held/answers";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { metadataReply } from "../../support/authoring-replies";
import { nodeHost } from "../../support/node-host";
import { openRazor, testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { LONG_ENTROPY, repeating } from "./harness";

/** Counts as another computer. Its requests are handed to the test's server and go nowhere else. */
const REMOTE = "https://embeddings.invalid";
const NEW = "Concepts/Entities/Entropies.md";
const REWORDED =
  "Disorder keeps growing inside sealed boxes, which explains why eggs never unbreak.";

async function serving() {
  const [vault, server] = [tempVault({ "entropy.md": LONG_ENTROPY }), await testServer()];
  server.handle((request) =>
    request.schemaName === "metadata"
      ? metadataReply({ definition: "Disorder." })
      : repeating(REWORDED)(request),
  );
  server.handleEmbeddings(({ texts }) => ({ vectors: texts.map(() => [1, 0, 0, 0]) }));
  const bodiesSent = () =>
    server.embeddingRequests.flatMap(({ texts }) => texts).filter((text) => text.includes("eggs"));
  return { vault, server, bodiesSent };
}

async function setUp({ dailyTokens = 100_000, isDryRun = false } = {}) {
  const { vault, server, bodiesSent } = await serving();
  const http: Http = (request) =>
    nodeHttp({ ...request, url: request.url.replace(REMOTE, server.origin) });
  const real = isDryRun ? nodeHost(vault) : undefined;
  const razor = await openRazor(vault, { server, real, host: { http } });
  const profile = server.profile("openai", {
    providerId: "far",
    baseUrl: `${REMOTE}/v1`,
    capabilities: ["chat", "embeddings"],
  });
  await razor.providers.save(profile);
  const switchOn = (cap: number) => razor.embeddings.switchOn({ profile, modelName: "small" }, cap);
  await switchOn(dailyTokens);
  const job = (more = {}) =>
    razor.get(Authoring).create([{ name: "Entropies", nodeType: "Entity", ...more }]);
  const create = async (more = {}) =>
    (await razor.log.settle(await razor.jobs.start(job(more)))).at(-1);
  return { razor, server, vault, profile, switchOn, bodiesSent, job, create };
}

test("a body that is alike only in meaning is held, by the model that the preview names", async () => {
  const { razor, server, job, create } = await setUp();
  const { embedder, destinations } = await razor.jobs.preview(job());
  expect(embedder).toMatchObject({ modelName: "small", host: "embeddings.invalid" });
  expect(destinations).toContainEqual(embedder);
  expect((await razor.jobs.preview(job({ stubOnly: true }))).embedder).toBeUndefined();
  expect(server.embeddingRequests).toEqual([]);
  const reason = { code: "likely-duplicate", path: NEW, others: ["entropy.md"] };
  expect(await create()).toMatchObject({ status: "Paused", reason });
});

test("the scan does not pay for a body's vector again", async () => {
  const { razor, server, bodiesSent, create } = await setUp();
  server.handleEmbeddings(undefined);
  expect(await create()).toMatchObject({ status: "Completed" });
  expect(bodiesSent()).toHaveLength(1);
  await razor.get(DuplicateFinder).scan();
  expect(bodiesSent()).toHaveLength(1);
});

test.each([
  ["in a dry run", { isDryRun: true }, {}],
  ["from a local-only folder", {}, { localOnlyFolders: ["Concepts"] }],
])("no body is sent %s, and its words alone do not hold it", async (_, options, settings) => {
  const { razor, bodiesSent, create } = await setUp(options);
  await razor.vault.createFolder("Concepts");
  await razor.settings.update((all) => ({ ...all, ...settings }));
  expect(await create()).toMatchObject({ status: "Completed" });
  expect(bodiesSent()).toEqual([]);
});

const FAULTS = {
  "the cap is reached": ["embedding-cap", ({ switchOn }) => switchOn(10)],
  "the server wants a key": [
    "key-missing",
    ({ server }) => server.handleEmbeddings(() => ({ status: 401, body: {} })),
  ],
  "the model has changed since the consent": [
    "embeddings-unconfirmed",
    ({ razor, profile }) => razor.providers.save({ ...profile, baseUrl: `${REMOTE}/v2` }),
  ],
} as const;

test.each(Object.entries(FAULTS))(
  "if %s, the body is not written, and a retry compares it without paying for it again",
  async (_, [code, breakIt]) => {
    const opened = await setUp();
    const { razor, server, vault, profile, create, switchOn } = opened;
    await breakIt(opened);
    const task = await create();
    const reason = { code: "not-compared", because: { code } };
    expect(task).toMatchObject({ status: "Failed", reason });
    expect(razor.words.problem(task.reason)).toContain(razor.words.problem(task.reason.because));
    expect(vault.read(NEW)).not.toContain("eggs");

    server.handleEmbeddings(({ texts }) => ({ vectors: texts.map(() => [1, 0, 0, 0]) }));
    await razor.providers.save(profile);
    await switchOn(100_000);
    expect((await razor.get(DuplicateFinder).scan()).clusters).toEqual([]);
    const calls = server.requests.length;
    await razor.queue.resume([task.taskId]);
    expect((await razor.log.settle([task])).at(-1).reason.code).toBe("likely-duplicate");
    expect(server.requests).toHaveLength(calls);
  },
);

test("with embeddings switched off, a body that could not be compared is judged by its words", async () => {
  const { razor, vault, create } = await setUp({ dailyTokens: 10 });
  const task = await create();
  await razor.embeddings.switchOff();
  await razor.queue.resume([task.taskId]);
  expect((await razor.log.settle([task])).at(-1).status).toBe("Completed");
  expect(vault.read(NEW)).toContain("eggs");
});

test("a passing fault of the embedder is waited out", async () => {
  const { server, create } = await setUp();
  let calls = 0;
  server.handleEmbeddings(({ texts }) =>
    calls++ === 0 ? { status: 503, body: {} } : { vectors: texts.map(() => [1, 0, 0, 0]) },
  );
  expect((await create()).reason.code).toBe("likely-duplicate");
});

test.each([
  ["passes", 503],
  ["needs a retry", 401],
])("the answer to write anyway outlasts a fault of the embedder that %s", async (_, status) => {
  const { razor, server, vault, create } = await setUp();
  const task = await create();
  vault.write("Owls.md", "Owls hunt at night, and find their prey by sound alone.");
  razor.similarity.markChanged("Owls.md");
  let calls = 0;
  server.handleEmbeddings(({ texts }) =>
    calls++ === 0 ? { status, body: {} } : { vectors: texts.map(() => [0, 1, 0, 0]) },
  );
  await writeHeld(razor, await openHeld(razor, task.taskId));
  if (status === 401) {
    expect((await razor.log.settle([task])).at(-1).reason.code).toBe("not-compared");
    await razor.queue.resume([task.taskId]);
  }
  expect((await razor.log.settle([task])).at(-1).status).toBe("Completed");
  expect(calls).toBeGreaterThan(1);
  expect(vault.read(NEW)).toContain("eggs");
  expect((await razor.get(DuplicateFinder).scan()).clusters).toEqual([]);
});

test("a server that is named for one run judges the body before it is written", async () => {
  const { vault, server } = await serving();
  const flags = ["--embedding-url", `${server.origin}/v1`, "--embedding-model", "small"];
  const args = ["create", "Entropies", "--type", "Entity", "--yes", "--json", ...flags];
  const { json } = await runCli(vault, args, { server });
  expect(json.tasks.at(-1).reason).toMatchObject({ code: "likely-duplicate" });
});
