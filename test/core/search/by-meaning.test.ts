import { expect, test } from "vitest";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { testServer } from "../../support/open-razor";
import { pdfOf } from "../../support/pdf";
import { tempVault } from "../../support/temp-vault";
import { openSearch } from "./harness";

const REMOTE = "https://embeddings.invalid";
const TYPED = { queryFrom: [] };
const TOPICS = [/car|automobile/i, /sea|ocean/i, /bread/i];

async function setUp(dailyTokens?: number) {
  const vault = tempVault({
    "One.md": "An automobile has wheels.",
    "Two.md": "The ocean is salty.",
    "Three.md": "Bread rises.",
    "Near/Four.md": "A secret about wheels.",
  });
  const server = await testServer();
  server.handleEmbeddings(({ texts }) => ({
    vectors: texts.map((text) => [...TOPICS.map((topic) => Number(topic.test(text))), 0.1]),
  }));
  const http = (request) =>
    nodeHttp({ ...request, url: request.url.replace(REMOTE, server.origin) });
  const open = () => openSearch(vault, { http });
  const opened = await open();
  const profile = server.profile("openai", {
    ...{ providerId: "far", baseUrl: `${REMOTE}/v1`, capabilities: ["chat", "embeddings"] },
  });
  await opened.razor.providers.save(profile);
  await opened.configure({ localOnlyFolders: ["Near"] });
  await opened.razor.embeddings.switchOn({ profile, modelName: "small" }, dailyTokens);
  const sent = () => server.embeddingRequests.flatMap(({ texts }) => texts);
  return { ...opened, vault, open, server, sent };
}

test("meaning finds a note that shares no word, with the vectors that duplicates use", async () => {
  const { razor, open, find, paths, sent } = await setUp();
  await razor.search.refresh();
  expect(await find("car", TYPED)).toMatchObject([{ text: "An automobile has wheels." }]);
  expect(await paths("secret wheels", TYPED)).toEqual(["Near/Four.md", "One.md"]);
  expect(sent()).toHaveLength(2 + 3);
  expect(sent().join()).not.toContain("A secret");

  const next = await open();
  await next.razor.get(DuplicateFinder).scan();
  expect(await next.paths("sea", TYPED)).toEqual(["Two.md"]);
  expect(sent().slice(5)).toEqual(["sea"]);
});

test.each([
  ["words only are asked for", { ...TYPED, byWordsOnly: true }],
  ["the query's origin is not given", {}],
  ["the query comes from a local-only note", { queryFrom: ["Near/Four.md"] }],
])("nothing is sent when %s", async (_, options) => {
  const { paths, sent } = await setUp();
  expect(await paths("salty car", options)).toEqual(["Two.md"]);
  expect(sent()).toEqual([]);
});

test("the query takes the way out", async () => {
  const { paths, sent } = await setUp();
  await paths("car %%aside%% [[Near/Four]]", TYPED);
  expect(sent()[0]).toMatch(/^car /);
  expect(sent().join()).not.toMatch(/aside|Four/);
});

test("nothing is sent past the daily cap, or while another process holds the lock", async () => {
  const capped = await setUp(1);
  expect(await capped.paths("salty car", TYPED)).toEqual(["Two.md"]);
  const { razor, open, sent } = await setUp();
  const other = await open();
  await razor.queue.withVaultLock(async () => {
    expect(await other.paths("salty car", TYPED)).toEqual(["Two.md"]);
  });
  expect([...capped.sent(), ...sent()]).toEqual([]);
});

test("a PDF is found by its words, and never embedded", async () => {
  const { vault, paths, sent } = await setUp();
  vault.write("Wheels.pdf", pdfOf(["A cartwheel has spokes."]));
  expect(await paths("spokes", { ...TYPED, pdfs: "all" })).toContain("Wheels.pdf");
  expect(sent().join()).not.toMatch(/cartwheel|Wheels/);
});

test("when the embedder fails, searches go by words and leave it alone", async () => {
  const { server, paths, sent } = await setUp();
  server.handleEmbeddings(() => ({ status: 401, body: {} }));
  expect(await paths("salty car", TYPED)).toEqual(["Two.md"]);
  expect(await paths("bread", TYPED)).toEqual(["Three.md"]);
  expect(sent()).toEqual(["salty car"]);
});
