import { spawnSync } from "node:child_process";
import { readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  DEFAULT_EMBEDDED_MODEL,
  ensureWeights,
  isDownloaded,
} from "../../../../src/hosts/cli/embedded/weights.mts";
import { serve, startHub } from "./loopback-hub";

const WEIGHTS = Array.from({ length: 2000 }, (_, i) => i).join();
const FILES = { "tiny.gguf": WEIGHTS };

const fetchText = async (model, onProgress = () => {}, signal) =>
  readFile(await ensureWeights(model, onProgress, signal), "utf8");

const problemFrom = (promise) => promise.catch((error) => error.problem);

async function interruptedDownload() {
  const hub = await startHub(FILES);
  hub.fault = "stall";
  const problem = await problemFrom(fetchText("acme/tiny", () => hub.dropConnection()));
  expect(problem.code).toBe("embedded-download");
  expect(await isDownloaded("acme/tiny")).toBe(false);
  hub.fault = null;
  return hub;
}

test("a model is downloaded with progress, then used without the hub, in any letter case", async () => {
  const hub = await startHub(FILES);
  const onProgress = vi.fn();
  expect(await isDownloaded("acme/tiny")).toBe(false);
  expect(await fetchText("acme/tiny", onProgress)).toBe(WEIGHTS);
  const { length } = WEIGHTS;
  expect(onProgress).toHaveBeenLastCalledWith({
    stage: "downloading",
    bytes: length,
    totalBytes: length,
  });
  hub.requests = [];
  expect(await isDownloaded("acme/tiny")).toBe(true);
  expect(await fetchText(" Acme/Tiny ")).toBe(WEIGHTS);
  expect(hub.requests).toEqual([]);
});

test("the default model is asked for at its pinned revision", async () => {
  const { name, revision } = DEFAULT_EMBEDDED_MODEL;
  const hub = await startHub(FILES, name);
  await fetchText(name);
  expect(hub.requests[0].url).toBe(`/api/models/${name}/revision/${revision}`);
});

test("a repository gives its four-bit file, unless another is named", async () => {
  const names = ["t-Q2_K", "mmproj-Q4_K_M", "t-Q4_K_M-00001-of-00002", "t-Q4_0", "big/t-Q8_0"];
  await startHub(Object.fromEntries(names.map((name) => [`${name}.gguf`, name])));
  expect(await fetchText("acme/tiny")).toBe("t-Q4_0");
  expect(await fetchText("acme/tiny/big/t-q8_0.gguf")).toBe("big/t-Q8_0");
});

test("a local file is used where it is", async () => {
  const hub = await startHub({});
  const path = join(hub.cache, "My model.GGUF");
  await writeFile(path, "mine");
  expect(await ensureWeights(path, () => {})).toBe(path);
  expect(hub.requests).toEqual([]);
});

test.each([null, "no-ranges"])(
  "a broken download is completed (server fault: %s)",
  async (fault) => {
    const hub = await interruptedDownload();
    hub.fault = fault;
    expect(await fetchText("acme/tiny")).toBe(WEIGHTS);
    expect(hub.downloads.at(-1).range).toMatch(/^bytes=[1-9]\d*-$/);
    expect(await readdir(join(hub.cache, "models"))).toHaveLength(1);
  },
);

test("the download of a process that died is taken over", async () => {
  const hub = await interruptedDownload();
  const models = join(hub.cache, "models");
  const [partial] = await readdir(models);
  const { pid } = spawnSync(process.execPath, ["--version"]);
  await rename(join(models, partial), join(models, partial.replace("partial-0", `partial-${pid}`)));
  expect(await fetchText("acme/tiny")).toBe(WEIGHTS);
  expect(hub.downloads.at(-1).range).toBeDefined();
});

test("two downloads at once leave one whole file", async () => {
  const hub = await startHub(FILES);
  expect(await Promise.all([fetchText("acme/tiny"), fetchText("acme/tiny")])).toEqual([
    WEIGHTS,
    WEIGHTS,
  ]);
  expect(await readdir(join(hub.cache, "models"))).toHaveLength(1);
});

test("a corrupt download is deleted, so the next try succeeds", async () => {
  const hub = await startHub(FILES);
  hub.fault = "corrupt";
  expect(await problemFrom(fetchText("acme/tiny"))).toEqual({
    code: "embedded-checksum",
    file: "acme/tiny/tiny.gguf",
  });
  hub.fault = null;
  expect(await fetchText("acme/tiny")).toBe(WEIGHTS);
});

test("the token goes to the hub, and not to where it redirects", async () => {
  const hub = await startHub(FILES);
  vi.stubEnv("HF_TOKEN", "hf_test\n");
  await fetchText("acme/tiny");
  expect(new Set(hub.requests.map((r) => r.authorization))).toEqual(new Set(["Bearer hf_test"]));
  expect(hub.downloads.map((d) => d.authorization)).toEqual([undefined]);
});

test("a malformed token is not quoted", async () => {
  await startHub(FILES);
  vi.stubEnv("HF_TOKEN", "hf_one\nhf_two");
  const { detail } = await problemFrom(fetchText("acme/tiny"));
  expect(detail).toContain("HF_TOKEN");
  expect(detail).not.toContain("hf_");
});

test.each([
  ["tiny", { code: "embedded-model-name" }],
  ["models/missing.gguf", { code: "embedded-model-name" }],
  ["acme/tiny/../other.gguf", { code: "embedded-model-name" }],
  ["acme/other", { code: "embedded-model-unavailable" }],
  ["acme/tiny/other.gguf", { code: "embedded-model-unavailable" }],
  ["acme/tiny/t-00001-of-00002.gguf", { reason: "split" }],
  ["acme/tiny", { reason: "no-weights" }],
])("%s is refused by name", async (model, problem) => {
  const hub = await startHub({ "model.onnx": "weights" });
  expect(await problemFrom(fetchText(model))).toMatchObject({ model, ...problem });
  expect(hub.downloads).toEqual([]);
});

test("a sign-in page in place of the hub is a failed download", async () => {
  await startHub(FILES);
  vi.stubEnv("HF_ENDPOINT", await serve((_, response) => response.end("<html>Sign in</html>")));
  expect(await problemFrom(fetchText("acme/tiny"))).toMatchObject({ code: "embedded-download" });
});

test("a cache that cannot be written is named", async () => {
  const folder = join((await startHub(FILES)).cache, "a-file");
  await writeFile(folder, "");
  vi.stubEnv("RAZOR_CACHE_DIR", folder);
  expect(await problemFrom(fetchText("acme/tiny"))).toMatchObject({
    code: "embedded-cache",
    folder,
  });
});
