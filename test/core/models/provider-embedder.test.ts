import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { priceTable, ratesFor } from "../../../src/core/budget/prices";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { defaultEmbeddingModel, embeddingProfile, PRESETS } from "../../../src/core/models/presets";
import { wordVector } from "../../support/model-server";
import { APIS, failureOf, objection, setUp } from "./harness";

const { signal } = new AbortController();
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

async function embedding(
  api = "openai",
  { model = "test-embedding", profile = {}, ...options } = {},
) {
  const parts = await setUp(options);
  const embedder = parts.gate.embedder(parts.server.profile(api, profile), model);
  const embed = (...texts) => embedder.embed(texts, signal);
  return { ...parts, embedder, embed, sent: parts.server.embeddingRequests };
}

describe.each(APIS)("%s", (api) => {
  test("gives each text its own vector of length 1, in one request", async () => {
    const { embed, sent } = await embedding(api);
    const texts = ["heat flows to cold bodies", "热力学第二定律", "heat flows to cold things"];
    const { vectors } = await embed(...texts);
    expect(sent.map((request) => request.texts)).toEqual([texts]);
    texts.forEach((text, i) => {
      expect(dot(vectors[i], vectors[i])).toBeCloseTo(1, 5);
      expect(cosine(vectors[i], wordVector(text))).toBeCloseTo(1, 5);
    });
    expect(dot(vectors[0], vectors[2])).toBeGreaterThan(dot(vectors[0], vectors[1]) + 0.5);
  });

  test.each([
    ["too few", [[1, 2]]],
    ["too many", [[1], [2], [0]]],
    ["of two sizes", [[1, 2], [3]]],
    ["all zero", [[1], [0]]],
    ["empty", [[], []]],
    ["too large for a float", [[1], [1e300]]],
  ])("refuses vectors that are %s", async (_, vectors) => {
    const { server, embed } = await embedding(api);
    server.handleEmbeddings(() => ({ vectors }));
    expect(await failureOf(embed("a", "b"))).toMatchObject({ code: "invalid-embeddings" });
  });

  test("names the embedding model in a fault, and hides the key", async () => {
    const { server, embed, sent } = await embedding(api, { keyFor: () => "secret-key" });
    server.handleEmbeddings(() => objection("model not found for secret-key", 404));
    expect(await failureOf(embed("a"))).toMatchObject({
      code: "model-not-found",
      model: "test-embedding",
      detail: "model not found for [hidden]",
    });
    expect(sent).toHaveLength(1);
    expect(JSON.stringify(sent[0].headers)).toContain("secret-key");
  });

  test("a web page is not taken for vectors", async () => {
    const { server, embed } = await embedding(api);
    server.handleEmbeddings(() => ({ body: "<html>Sign in</html>" }));
    expect(await failureOf(embed("a"))).toMatchObject({ code: "not-an-api" });
  });
});

test("OpenAI's API is asked for floats, and its reply is ordered by index", async () => {
  const { server, embed, sent } = await embedding();
  const data = [
    { index: 1, embedding: [0, 2] },
    { index: 0, embedding: [3, 0] },
  ];
  server.handleEmbeddings(() => ({ body: { data, usage: { prompt_tokens: 7 } } }));
  expect(await embed("a", "b")).toEqual({
    vectors: [Float32Array.of(1, 0), Float32Array.of(0, 1)],
    inputTokens: 7,
  });
  expect(sent[0].body).toEqual({
    model: "test-embedding",
    input: ["a", "b"],
    encoding_format: "float",
  });

  server.handleEmbeddings(() => ({ body: { data: [data[0], data[0]] } }));
  expect(await failureOf(embed("a", "b"))).toMatchObject({ code: "invalid-embeddings" });
});

test("only OpenAI itself is asked for shorter vectors", async () => {
  const { server, gate } = await setUp({
    keyFor: () => "key",
    http: (request) => nodeHttp({ ...request, url: server.origin + new URL(request.url).pathname }),
  });
  await gate.embedder(PRESETS.openai.profile, "").embed(["a"], signal);
  await gate.embedder(server.profile(), "text-embedding-3-small").embed(["a"], signal);
  expect(server.embeddingRequests.map(({ body }) => [body.model, body.dimensions])).toEqual([
    ["text-embedding-3-small", 512],
    ["text-embedding-3-small", undefined],
  ]);
});

test.each([
  ["gemini-embedding-2", "task: sentence similarity | query: ", undefined],
  ["models/gemini-embedding-001", "", "SEMANTIC_SIMILARITY"],
])(
  "%s gets one content a text, and its task in the way it takes",
  async (model, prefix, taskType) => {
    const { embed, sent } = await embedding("gemini", { model });
    await embed("a", "b");
    expect(sent[0].body.requests).toEqual(
      ["a", "b"].map((text) => ({
        model: `models/${model.replace("models/", "")}`,
        content: { role: "user", parts: [{ text: prefix + text }] },
        taskType,
        outputDimensionality: 768,
      })),
    );
  },
);

test.each(["openai", "ollama"])("%s reports its token count, or that it gave none", async (api) => {
  const { server, embed } = await embedding(api);
  expect(await embed("12345678")).toMatchObject({ inputTokens: 2 });
  server.handleEmbeddings(() => ({ usage: null }));
  expect(await embed("12345678")).toMatchObject({ inputTokens: null });
});

test("no text is sent blank, torn or over OpenAI's limits, and no batch empty or too large", async () => {
  const { embedder, embed, sent } = await embedding();
  expect(await embed()).toEqual({ vectors: [], inputTokens: 0 });
  await expect(embed(...Array(embedder.batchSize + 1).fill("a"))).rejects.toThrow(RangeError);
  expect(sent).toEqual([]);
  expect(embedder.batchSize).toBeLessThanOrEqual(100);

  const texts = fc.string({ unit: "binary" }).map((text) => text.repeat(2000));
  const examples = [[""], [" \r\n"], ["\ud83d"], [`a${"😀".repeat(5000)}`]];
  const property = fc.asyncProperty(texts, async (text) => {
    await embed(text);
    const [input] = sent.at(-1).texts;
    expect(input.trim()).not.toBe("");
    expect(input.isWellFormed()).toBe(true);
    expect(Buffer.byteLength(input)).toBeLessThan(Math.min(8192, 300_000 / embedder.batchSize));
  });
  await fc.assert(property, { examples, numRuns: 15 });
});

test.each([
  ["openai", 500, "input (992 tokens) is too large to process. increase the physical batch size"],
  ["ollama", 400, "the input length exceeds the context length"],
])(
  "a text too long for %s is embedded by its start, and the rest whole",
  async (api, status, said) => {
    const { server, embed } = await embedding(api);
    server.handleEmbeddings(({ texts }) =>
      texts.some((text) => text.length > 1000) ? objection(said, status) : { usage: { input: 5 } },
    );
    const fits = "one ".repeat(120) + "two ".repeat(120);
    const { vectors, inputTokens } = await embed("start ".repeat(200) + "end ".repeat(500), fits);
    expect(cosine(vectors[0], wordVector("start"))).toBeCloseTo(1, 3);
    expect(cosine(vectors[1], wordVector(fits))).toBeCloseTo(1, 5);
    expect(inputTokens).toBe(10);

    server.handleEmbeddings(() => objection(said, status));
    expect(await failureOf(embed(fits))).toMatchObject({ code: "context-overflow" });
  },
);

test("a server started without embeddings is not taken for a passing fault", async () => {
  const { server, embed } = await embedding();
  server.handleEmbeddings(() => objection("This server does not support embeddings.", 501));
  expect(await failureOf(embed("a"))).toMatchObject({ code: "embeddings-unsupported" });
});

test("a wait named in answer to an embedding holds back chat too", async () => {
  const { server, embed, ask } = await embedding();
  server.handleEmbeddings(() => ({ status: 429, headers: { "retry-after": "600" } }));
  expect(await failureOf(embed("a"))).toMatchObject({ code: "rate-limited", waitMs: 600_000 });
  expect(await failureOf(ask())).toMatchObject({ code: "rate-limited" });
  expect(server.requests).toEqual([]);
});

test("a call ends at the profile's deadline, or on abort", async () => {
  const { server, clock, embedder, embed, sent } = await embedding("openai", {
    profile: { timeoutSeconds: 5 },
  });
  server.handleEmbeddings(() => new Promise(() => undefined));
  const controller = new AbortController();
  const late = failureOf(embed("a"));
  const cancelled = embedder.embed(["b"], controller.signal);
  await vi.waitFor(() => expect(sent).toHaveLength(2), { timeout: 30_000 });
  controller.abort();
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
  clock.advance(5000);
  expect(await late).toMatchObject({ code: "timed-out" });
});

test("a profile without the capability is refused", async () => {
  const { server, gate } = await setUp();
  for (const changes of [{ capabilities: ["chat"] }, { apiType: "embedded" }]) {
    expect(() => gate.embedder(server.profile("openai", changes), "m")).toThrow(
      "embeddings-not-offered",
    );
  }
});

test("the id follows the server and the model, not how the profile is written", async () => {
  const { gate } = await setUp();
  const idOf = (changes, model = "") =>
    gate.embedder({ ...PRESETS.openai.profile, ...changes }, model).id;
  const retyped = {
    providerId: "work",
    modelName: "x",
    baseUrl: "API.openai.com/v1/embeddings?key=k",
  };
  expect(idOf(retyped, " text-embedding-3-small ")).toBe(idOf({}));
  expect(idOf({}, "text-embedding-3-large")).not.toBe(idOf({}));
  expect(idOf({ baseUrl: "https://example.org" }, "text-embedding-3-small")).not.toBe(idOf({}));
});

test("a price is known for a preset's model and on this machine, and never guessed", () => {
  const { openai, gemini, ollama, openrouter } = PRESETS;
  const embeddingPrice = (profile, model: string) =>
    ratesFor(embeddingProfile(profile, model), priceTable({}, "2026-12-01"))?.input ?? null;
  expect(defaultEmbeddingModel(gemini.profile)).toBe("gemini-embedding-2");
  expect(embeddingPrice(gemini.profile, "")).toBe(0.2);
  expect(embeddingPrice(openai.profile, "text-embedding-3-small")).toBe(0.02);
  expect(embeddingPrice(ollama.profile, "any")).toBe(0);
  expect(embeddingPrice(openai.profile, "other")).toBeNull();
  expect(embeddingPrice(openrouter.profile, "")).toBeNull();
});
