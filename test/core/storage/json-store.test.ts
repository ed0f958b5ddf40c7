import { expect, test } from "vitest";
import * as z from "zod";
import { JsonStore } from "../../../src/core/storage/json-store";
import { problem } from "../ports/temp-folder";
import { dyingAt } from "../../support/faults";
import { manualClock } from "../../support/manual-clock";
import { nodeHost } from "../../support/node-host";
import { tempVault } from "../../support/temp-vault";

const PATH = "data/count.json";
const format = { name: "count", version: 2, schema: z.object({ count: z.number() }) };
const marked = (fields) =>
  JSON.stringify({ format: "cognitive-razor/count", formatVersion: 2, ...fields }, null, 1);

async function setUp(text?: string) {
  const vault = tempVault();
  const host = nodeHost(vault);
  if (text !== undefined) await host.data.write(PATH, text);
  const open = (files = host.data) => new JsonStore(files, manualClock());
  return { vault, host, open, store: open() };
}

test("an absent file is null, and a written one reads back", async () => {
  const { store } = await setUp();
  expect(await store.read(PATH, format)).toBeNull();
  await store.write(PATH, format, { count: 1 });
  expect(await store.read(PATH, format)).toEqual({ count: 1 });
});

test("a file saved again with a BOM and CRLF reads the same", async () => {
  const { store } = await setUp(`\uFEFF${marked({ count: 1 }).replaceAll("\n", "\r\n")}`);
  expect(await store.read(PATH, format)).toEqual({ count: 1 });
});

test.each([
  ["empty", ""],
  ["cut short", marked({ count: 1 }).slice(0, -3)],
  ["not an object", "[]"],
  ["another program's", '{"count":1}'],
  ["of the wrong shape", marked({ count: "one" })],
])("a file that is %s is reported and set aside whole", async (_kind, text) => {
  const { vault, store } = await setUp(text);
  const { problem: found } = await store.read(PATH, format).catch((error) => error);
  expect(found).toMatchObject({ code: "damaged-file", path: PATH });
  expect(vault.stored()).toEqual({ [found.keptAs]: text });
  expect(await store.listDamaged()).toEqual([found.keptAs]);
});

test("damaged files set aside in one instant, or by two readers, are all kept", async () => {
  const { vault, host, store } = await setUp("first");
  await Promise.allSettled([store.read(PATH, format), store.read(PATH, format)]);
  await host.data.write(PATH, "second");
  await host.data.write(`${PATH}.tmp`, "pending");
  await expect(store.read(PATH, format)).rejects.toMatchObject(problem("damaged-file"));
  expect(Object.values(vault.stored("data/damaged")).sort()).toEqual([
    "first",
    "pending",
    "second",
  ]);
});

test("a file from a newer version is refused and left untouched", async () => {
  const text = marked({ formatVersion: 3, count: "many" });
  const { vault, store } = await setUp(text);
  await expect(store.read(PATH, format)).rejects.toMatchObject(problem("newer-format"));
  expect(vault.stored()).toEqual({ [PATH]: text });
});

test("two deaths in a row, at any steps of a write, leave the old contents or the new", async () => {
  const STEPS = [0, 1, 2, 3, 4];
  for (const deaths of STEPS.flatMap((first) => STEPS.map((second) => [first, second]))) {
    const { host, open } = await setUp(marked({ count: 0 }));
    for (const fatal of deaths) {
      const store = open(dyingAt(fatal, host).disks.data);
      const { count } = await store.read(PATH, format);
      const allowed = await store.write(PATH, format, { count: count + 1 }).then(
        () => [count + 1],
        () => [count, count + 1],
      );
      expect(allowed).toContain((await open().read(PATH, format))?.count);
    }
  }
});

test("a first write that was torn reads as absent", async () => {
  const { host, open } = await setUp();
  await expect(
    open(dyingAt(0, host).disks.data).write(PATH, format, { count: 1 }),
  ).rejects.toThrow();
  expect(await open().read(PATH, format)).toBeNull();
});

test("a reader that meets a rename between its two steps still finds the file", async () => {
  const { host, open } = await setUp();
  await host.data.write(`${PATH}.tmp`, marked({ count: 1 }));
  const racing = Object.create(host.data);
  racing.read = async (path) => {
    if (path.endsWith(".tmp")) await host.data.rename(path, PATH);
    return host.data.read(path);
  };
  expect(await open(racing).read(PATH, format)).toEqual({ count: 1 });
});

test("listing passes over a sync tool's conflict copies", async () => {
  const { host, store } = await setUp();
  const [older, newer] = ["task-20260131-000000001-abcd", "task-20260131-000000002-0000"];
  for (const name of [`${newer}.json`, `${older}.json.tmp`, `${newer} (conflict).json`]) {
    await host.data.write(`data/${name}`, "{}");
  }
  expect(await store.listIds("data")).toEqual([older, newer]);
});
