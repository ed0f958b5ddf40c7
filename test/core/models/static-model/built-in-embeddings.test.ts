import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { BuiltInEmbeddings } from "../../../../src/core/models/static-model/built-in-embeddings";
import { problem, tempFolder } from "../../ports/temp-folder";
import { nodeHost } from "../../../support/node-host";
import { startTinyHub, TINY_SOURCE } from "./tiny-hub";

const { signal } = new AbortController();
const PATH = "data/models/tiny-0123456.json";
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

async function setUp(ports = {}) {
  const hub = await startTinyHub();
  const folder = tempFolder();
  const host = { ...nodeHost({ root: folder, pluginDir: folder }), ...ports };
  const open = () => new BuiltInEmbeddings(host, { hubUrl: hub.hubUrl, source: TINY_SOURCE });
  return { hub, host, open, model: open() };
}

async function downloaded() {
  const { model } = await setUp();
  await model.download({ signal });
  const embedder = await model.load();
  const embed = async (...texts) => (await embedder.embed(texts, signal)).vectors;
  return { embed, similarity: async (a, b) => dot(...(await embed(a, b))) };
}

test("only a download uses the network, once, and another host finds its result", async () => {
  const { hub, host, model, open } = await setUp();
  expect([await model.isDownloaded(), await model.load(), hub.requests]).toEqual([false, null, 0]);

  const onProgress = vi.fn();
  await Promise.all([model.download({ signal, onProgress }), model.download({ signal })]);
  expect(onProgress).toHaveBeenCalledTimes(3);
  expect(onProgress).toHaveBeenLastCalledWith(model.downloadBytes, model.downloadBytes);
  expect(await open().isDownloaded()).toBe(true);
  expect(await open().load()).toMatchObject({ id: "built-in tiny-0123456 1", isLocal: true });
  expect(hub.requests).toBe(3);

  await model.remove();
  expect(await open().load()).toBeNull();
  expect(await host.data.list("data/models")).toEqual([]);
});

test.each([
  ["a refusal", "embedding-download", (out) => out.writeHead(403).end()],
  ["a dropped connection", "embedding-download", (out) => out.destroy()],
  ["a server that ignores ranges", "embedding-download", (out, _, file) => out.end(file)],
  ["a sign-in page", "embedding-checksum", (out) => out.end("<html>Sign in</html>")],
  ["other bytes", "embedding-checksum", (out, range) => out.writeHead(206).end(range.toReversed())],
])("after %s nothing is kept, and the next try works", async (_, code, answer) => {
  const { hub, host, model } = await setUp();
  const sound = hub.answer;
  hub.answer = answer;
  await expect(model.download({ signal })).rejects.toMatchObject(problem(code));
  expect(await host.data.list("data/models")).toEqual([]);
  hub.answer = sound;
  await model.download({ signal });
  expect(await model.isDownloaded()).toBe(true);
});

test("a download that is cancelled ends as an abort, and keeps nothing", async () => {
  const { hub, model } = await setUp();
  const controller = new AbortController();
  hub.answer = () => controller.abort();
  await expect(model.download(controller)).rejects.toMatchObject({ name: "AbortError" });
  expect(await model.isDownloaded()).toBe(false);
});

test("a download that stalls fails", async () => {
  const after = vi.fn(() => () => undefined);
  const { hub, model } = await setUp({ clock: { now: Date.now, after } });
  hub.answer = () => after.mock.lastCall[1]();
  await expect(model.download({ signal })).rejects.toMatchObject(problem("embedding-download"));
});

test("a damaged model is reported, and can be downloaded again", async () => {
  const { host, model } = await setUp();
  await model.download({ signal });
  await host.data.write(
    PATH,
    (await host.data.read(PATH)).replace(/"[\w+/]{8}(?=[\w+/]{99})/, '"'),
  );
  await expect(model.load()).rejects.toMatchObject(problem("damaged-file"));
  await model.download({ signal });
  expect(await model.load()).not.toBeNull();
});

test("synonyms are close and other words are not, whatever common word they share", async () => {
  const { similarity } = await downloaded();
  expect(await similarity("the cars", "Automobiles")).toBeGreaterThan(0.95);
  expect(await similarity("the car", "the bread")).toBeLessThan(0.2);
});

test("the first line counts as much as the rest", async () => {
  const { similarity } = await downloaded();
  const note = "car\nriver bank\nbread engine";
  expect(await similarity(note, "car")).toBeCloseTo(
    await similarity(note, "river bank bread engine"),
    5,
  );
});

test.each([
  ["热", "冷", "热"],
  ["热量从高温物体传向低温物体", "蜜蜂在巢框之间留出通道", "热量总是从高温物体传向低温物体"],
  ["열은 뜨거운 물체에서 흐른다", "꿀벌이 통로를 남긴다", "열은 뜨거운 물체에서 이동한다"],
  ["тепло переходит к холодному телу", "пчёлы оставляют проход", "Тепло переходит к холодному"],
  ["🔥", "🐝", "🔥"],
])(
  "%s, which the model never learned, is close only to the same words",
  async (text, other, alike) => {
    const { similarity } = await downloaded();
    expect(await similarity(text, other)).toBeLessThan(0.25);
    expect(await similarity(text, alike)).toBeGreaterThan(0.7);
  },
);

test("texts in a language that the pieces can only spell are not alike for that", async () => {
  const { similarity } = await downloaded();
  const textOf = (syllables) =>
    Array.from({ length: 16 }, (_, word) =>
      word.toString(2).padStart(syllables, "0").replaceAll("0", "ka").replaceAll("1", "ri"),
    ).join(" ");
  expect(await similarity(textOf(4), textOf(5))).toBeLessThan(0.25);
  expect(await similarity(textOf(4), `${textOf(4)} karis`)).toBeGreaterThan(0.9);
});

test("a BOM, line ends, blank lines and letter case change no vector", async () => {
  const { embed } = await downloaded();
  const [clean, saved] = await embed("car\nriver bank", "\uFEFF\r\nCAR\r\n\r\nRiver  bank\r\n");
  expect(saved).toEqual(clean);
});

test("any text gets a vector of length 1, and a huge one that of its start", async () => {
  const { embed } = await downloaded();
  const property = fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
    const [vector] = await embed(text);
    expect(dot(vector, vector)).toBeCloseTo(1, 4);
  });
  await fc.assert(property, { examples: [[""], ["---\n..."], ["\ud83d"], ["x".repeat(5e6)]] });
  const start = "car ".repeat(1000);
  expect(await embed(start + "bread ".repeat(800_000))).toEqual(await embed(start));
});
