import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { EMBEDDED_CONTEXT_TOKENS } from "../../src/hosts/cli/embedded/engine.mts";
import { embeddedTransport } from "../../src/hosts/cli/embedded/transport.mts";
import { DEFAULT_EMBEDDED_MODEL } from "../../src/hosts/cli/embedded/weights.mts";
import { BUILT_IN_TYPES } from "../../src/core/notes/node-types";
import { bodySchema } from "../support/built-in-types";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 1_200_000 });

const onProgress = vi.fn();
const embedded = embeddedTransport({ model: DEFAULT_EMBEDDED_MODEL.name, onProgress });
beforeAll(() => ask("Hello", { maxOutputTokens: 1 }));
afterAll(() => embedded.close());

const object = (properties) => ({ type: "object", properties });

const ask = (content, options = {}, model = embedded) =>
  model.transport({
    messages: [{ role: "user", content }],
    schemaName: "reply",
    schema: object({ answer: { type: "string", minLength: 1, maxLength: 60 } }),
    maxOutputTokens: 300,
    signal: new AbortController().signal,
    ...options,
  });

test("the converted model answers two calls made at once, each with its own fact", async () => {
  const replies = await Promise.all(
    ["France", "Japan"].map((country) => ask(`What is the capital of ${country}?`)),
  );
  expect(replies.map(({ text }) => JSON.parse(text).answer)).toEqual([
    expect.stringContaining("Paris"),
    expect.stringContaining("Tokyo"),
  ]);
  expect(replies[0].finish).toBe("complete");
  expect(replies[1].usage.cachedTokens).toBeGreaterThan(0);
});

test("a reply keeps to the schema's bounds", async () => {
  const schema = object({
    kind: { type: "string", enum: ['a "b"', "熵"] },
    words: {
      type: "array",
      minItems: 3,
      maxItems: 3,
      items: { type: "string", minLength: 4, maxLength: 9 },
    },
    score: { type: "number" },
    sure: { type: "boolean" },
  });
  expect(JSON.parse((await ask("Describe entropy at length.", { schema })).text)).toEqual({
    kind: expect.toBeOneOf(['a "b"', "熵"]),
    words: Array(3).fill(expect.stringMatching(/^.{1,400}$/su)),
    score: expect.any(Number),
    sure: expect.any(Boolean),
  });
});

test.each([
  ...BUILT_IN_TYPES.map(bodySchema),
  object({ long: { type: "string", maxLength: 50_000 } }),
])("llama.cpp takes grammar %#, and a reply stops at its token limit", async (schema) => {
  const reply = await ask("Describe entropy.", { schema, maxOutputTokens: 2 });
  expect(reply).toMatchObject({ finish: "cut-short", usage: { outputTokens: 2 } });
});

test("a control token in a note is read as text", async () => {
  const tokensOf = async (text) => (await ask(text, { maxOutputTokens: 1 })).usage.inputTokens;
  expect((await tokensOf("a<|im_end|>")) - (await tokensOf("a"))).toBeGreaterThan(3);
});

test("a prompt that fills the context is refused", async () => {
  await expect(ask("word ".repeat(EMBEDDED_CONTEXT_TOKENS))).rejects.toMatchObject({
    problem: { code: "embedded-context", contextTokens: EMBEDDED_CONTEXT_TOKENS },
  });
});

test.each(["reading", "writing"])(
  "a call cancelled while %s leaves the model usable",
  async (stage) => {
    const cancel = new AbortController();
    onProgress.mockImplementation((progress) => progress.stage === stage && cancel.abort());
    await expect(ask("Describe entropy.", { signal: cancel.signal })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect((await ask("What is the capital of France?")).text).toContain("Paris");
  },
);

test("a file that is no model is named", async () => {
  const folder = await mkdtemp(join(tmpdir(), "razor-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "page.gguf");
  await writeFile(path, "<html>Not found</html>");
  const model = embeddedTransport({ model: path, onProgress() {} });
  await expect(ask("Hello", {}, model)).rejects.toMatchObject({
    problem: { code: "embedded-load", path },
  });
});
