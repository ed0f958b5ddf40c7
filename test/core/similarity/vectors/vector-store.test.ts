import { expect, test } from "vitest";
import { quantize } from "../../../../src/core/similarity/vectors/quantize";
import { contentKey } from "../../../../src/core/similarity/hashes";
import { VectorStore } from "../../../../src/core/similarity/vectors/vector-store";
import { JsonStore } from "../../../../src/core/storage/json-store";
import { beforeEachWrite, diskFault, dyingAt } from "../../../support/faults";
import { nodeHost } from "../../../support/node-host";
import { PLUGIN_DIR, tempVault } from "../../../support/temp-vault";
import { clustered } from "./clustered";

const VECTORS = clustered(700, 384);
const KEYS = VECTORS.map((_, index) => contentKey(`note ${index}`));

function put(store, from, to) {
  for (let index = from; index < to; index++) store.put(KEYS[index], VECTORS[index]);
}

/** A vault that has the first `count` vectors saved. */
async function saved(count) {
  const vault = tempVault();
  const host = nodeHost(vault);
  const open = (id = "model", data = host.data) =>
    VectorStore.open(new JsonStore(data, host.clock), id);
  const store = await open();
  put(store, 0, count);
  await store.save();
  const shards = () => vault.stored("data/vectors/");
  const pathHolding = (index) =>
    `${PLUGIN_DIR}/${Object.entries(shards()).find(([, text]) => text.includes(KEYS[index]))[0]}`;
  return { vault, host, open, shards, pathHolding };
}

test("vectors survive a restart, in at most 650 bytes each", async () => {
  const { open, shards } = await saved(700);
  const store = await open();
  expect([store.size, store.dimension, store.problems]).toEqual([700, 384, []]);
  expect(KEYS.map((key) => store.get(key).join())).toEqual(VECTORS.map((v) => quantize(v).join()));
  expect(Object.values(shards()).join("").length / 700).toBeLessThanOrEqual(650);
});

test.each([
  [130, 1],
  [130, 2],
  [3072, 256],
])("vectors of %i dimensions survive, %i to a shard", async (dimension, count) => {
  const { open } = await saved(0);
  const store = await open();
  const [vector] = clustered(1, dimension);
  for (const key of KEYS.slice(0, count)) store.put(key, vector);
  await store.save();
  expect((await open()).get(KEYS[count - 1])).toEqual(quantize(vector));
});

test("a save writes only the shards that changed", async () => {
  const { host, open, shards } = await saved(600);
  const writes = [];
  const store = await open("model", beforeEachWrite(host, (name) => writes.push(name)).data);
  const writesOfSave = async () => {
    await store.save();
    return writes.splice(0).filter((name) => name === "write").length;
  };
  expect(await writesOfSave()).toBe(0);
  put(store, 590, 700);
  expect(await writesOfSave()).toBe(1);
  store.retain(new Set(KEYS.slice(1)));
  expect(await writesOfSave()).toBe(2);
  expect(await writesOfSave()).toBe(0);

  const reopened = await open();
  expect([reopened.size, reopened.has(KEYS[0])]).toEqual([699, false]);
  expect(Object.keys(shards())).toHaveLength(3);
});

test.each([
  ["cut short", (text) => text.slice(0, 5000)],
  ["short of a vector", (text) => text.replace(/("vectors": ").{512}/, "$1")],
  ["not base64", (text) => text.replace(/("vectors": ")./, "$1!")],
  ["of another embedder", (text) => text.replace('"model"', '"other"')],
])("a shard that is %s is reported, and costs only its own vectors", async (_, damage) => {
  const { vault, open, pathHolding } = await saved(700);
  vault.edit(pathHolding(300), damage);
  const store = await open();
  expect(store.problems).toMatchObject([{ code: "damaged-file" }]);
  expect(KEYS.filter((key) => !store.has(key))).toEqual(KEYS.slice(256, 512));

  put(store, 0, 700);
  await store.save();
  expect(await open()).toMatchObject({ size: 700, problems: [] });
});

test("a shard from a newer version is reported and left as it is", async () => {
  const { vault, open, pathHolding } = await saved(10);
  // A shard's name follows its version.
  const path = pathHolding(0).replace(/\w+\.json$/, "0123456789abcdef.json");
  vault.move(pathHolding(0), path);
  vault.edit(path, (text) => text.replace('"formatVersion": 1', '"formatVersion": 2'));
  const newer = vault.read(path);
  const store = await open();
  expect(store.problems).toMatchObject([{ code: "newer-format" }]);
  put(store, 0, 10);
  await store.save();
  expect(vault.read(path)).toBe(newer);
});

test("death at any write of a save loses nothing saved before", async () => {
  for (let fatal = 0, hasDied = true; hasDied; fatal++) {
    const { host, open, shards } = await saved(300);
    const dying = dyingAt(fatal, host);
    const store = await open("model", dying.disks.data);
    put(store, 300, 600);
    store.retain(new Set(KEYS.slice(1)));
    await store.save().catch(() => undefined);
    hasDied = dying.hasDied();

    const restarted = await open();
    expect(restarted.problems).toEqual([]);
    expect(KEYS.slice(1, 300).filter((key) => !restarted.has(key))).toEqual([]);
    put(restarted, 0, 700);
    await restarted.save();
    expect((await open()).size).toBe(700);
    expect(Object.keys(shards())).toHaveLength(3);
  }
});

test("the save after a failed one writes what is missing", async () => {
  const { host, open } = await saved(0);
  let writes = 0;
  const { data } = beforeEachWrite(host, () => {
    if (++writes === 3) throw diskFault();
  });
  const store = await open("model", data);
  put(store, 0, 700);
  await expect(store.save()).rejects.toThrow("file-error");
  await store.save();
  expect((await open()).size).toBe(700);
});

test("two processes that saw the same files keep each other's work", async () => {
  const { open } = await saved(100);
  const [first, second] = [await open(), await open()];
  put(first, 100, 150);
  put(second, 150, 200);
  await first.save();
  await second.save();
  expect((await open()).size).toBe(200);
});

test("embedders are kept apart, and other files are passed over", async () => {
  const { vault, open } = await saved(10);
  vault.write(`${PLUGIN_DIR}/data/vectors/index.json`, "another plugin's");
  const other = await open("other");
  expect([other.size, other.dimension]).toEqual([0, null]);
  other.put(KEYS[0], new Float32Array(128).fill(1));
  expect(() => other.put(KEYS[1], VECTORS[1])).toThrow("384 dimensions");
  await other.save();
  expect((await open()).size).toBe(10);
});

test("a key follows the text, but not its line ends or byte order mark", () => {
  expect(contentKey("\uFEFFone\r\ntwo")).toBe(contentKey("one\ntwo"));
  expect(contentKey("one two")).not.toBe(contentKey("one\ntwo"));
});
