import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BuiltInEmbeddings } from "../../src/core/models/static-model/built-in-embeddings";
import { nodeHost } from "../support/node-host";
import { hasPublicData, publicData } from "../support/public-data";

const { signal } = new AbortController();
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
let folder, embedder;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "razor-"));
  const host = nodeHost({ root: folder, pluginDir: folder });
  const model = new BuiltInEmbeddings(host, { hubUrl: process.env.HF_ENDPOINT || undefined });
  await model.download({ signal });
  embedder = await model.load();
}, 1_200_000);
afterAll(() => rm(folder, { recursive: true }));

const similarity = async (...texts) => dot(...(await embedder.embed(texts, signal)).vectors);

test.each([
  [
    "Car\nA vehicle for roads",
    "Automobile\nMotor transport on highways",
    "Bread\nA food for meals",
  ],
  ["Doctor\nTreats the sick", "Physician\nCures ill patients", "Volcano\nErupts the lava"],
])(
  "%j is closer to a synonym that shares no word than to another note",
  async (note, synonym, other) => {
    expect(await similarity(note, synonym)).toBeGreaterThan((await similarity(note, other)) + 0.2);
  },
);

test.each([
  [
    "熵\n孤立系统的混乱程度不会自行减少，热量只能从高温传向低温。",
    "蜂巢\n工蜂用蜡筑成六角形的小室，在里面储存花蜜并养育幼虫。",
  ],
  [
    "Entropie\nDie Unordnung eines abgeschlossenen Systems nimmt niemals von selbst ab, und Wärme fließt immer zum kälteren Körper.",
    "Bienenwabe\nArbeiterinnen bauen sechseckige Zellen aus Wachs, lagern darin Honig und ziehen ihre Larven auf.",
  ],
])("unrelated notes in another language stay apart: %j", async (one, another) => {
  expect(await similarity(one, another)).toBeLessThan(0.25);
});

test.skipIf(!hasPublicData)(
  "the nearest note to a labelled duplicate is usually its pair",
  async () => {
    const read = async (name) =>
      (await readFile(publicData("duplicates", name), "utf8"))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    const notes = await read("notes.jsonl");
    const pairs = await read("pairs.jsonl");
    const vectors = [];
    for (const { title, text } of notes) {
      vectors.push(...(await embedder.embed([`${title}\n${text}`], signal)).vectors);
    }
    const labelled = new Set(pairs.flatMap(({ a, b }) => [a, b, `${a} ${b}`, `${b} ${a}`]));
    const sample = [...notes.keys()].filter((i) => i % 4 === 0 && labelled.has(notes[i].id));
    const found = sample.filter((i) => {
      const scores = vectors.map((vector, j) => (i === j ? -1 : dot(vectors[i], vector)));
      return labelled.has(`${notes[i].id} ${notes[scores.indexOf(Math.max(...scores))].id}`);
    });
    expect(found.length / sample.length).toBeGreaterThan(0.78);
  },
);
