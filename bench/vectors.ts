// npm run bench vectors [FILE DIMENSION] [-- --only PART]: see docs/figures.md#vector-search.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { clustered, normalize } from "../test/core/similarity/vectors/clustered";
import { compare } from "./vectors/compare";
import { printBucketRecall, printScaling } from "./vectors/scale";

/** With the copies, which stray from the common direction, this gives a mean cosine of 0.7. */
const CROWDING = 0.728;

function readEmbeddings(path: string, dimension: number): Float32Array[] {
  const { buffer } = new Uint8Array(readFileSync(path));
  const count = buffer.byteLength / (4 * dimension);
  if (!Number.isInteger(count) || count < 10) {
    console.error(`Give the dimension after ${path}, which must hold ten or more float32 vectors.`);
    process.exit(2);
  }
  return Array.from({ length: count }, (_, index) =>
    normalize(new Float32Array(buffer, 4 * dimension * index, dimension)),
  );
}

const { values, positionals } = parseArgs({
  options: { only: { type: "string" } },
  allowPositionals: true,
});
const [path, dimension] = positionals;
const real = path === undefined ? null : readEmbeddings(path, Number(dimension));

const parts = new Map<string, () => unknown>([
  ["clustered", () => compare("Clustered", clustered(10_000, 384), 200)],
  ["crowded", () => compare("Clustered and crowded", clustered(10_000, 384, CROWDING), 60)],
  ["real", compareReal],
  ["scale", printScaling],
]);

async function compareReal(): Promise<void> {
  if (real === null) {
    console.log("\nReal embeddings: skipped. Give a file of float32 vectors and their dimension.");
    return;
  }
  await compare("Real embeddings", real, 200);
  printBucketRecall(real);
}

if (values.only === undefined) {
  // A process each, so that no part runs in an engine that another has slowed.
  for (const name of parts.keys()) {
    const command = [...process.argv.slice(1), "--only", name];
    if (spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0) process.exit(1);
  }
} else if (parts.has(values.only)) {
  await parts.get(values.only)?.();
} else {
  console.error(`There is no part "${values.only}". Choose from: ${[...parts.keys()].join(", ")}.`);
  process.exit(2);
}
