// Fits src/core/similarity/weights.json to a labelled set, and cross-validates the fit by concept.
// npm run bench duplicate-weights -- [--data FOLDER] [--built-in] [--url URL --model NAME…] [--write]
import { existsSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Embedder } from "../src/core/ports/embedder";
import type { Signals } from "../src/core/similarity/comparer";
import { packNotes } from "../src/core/similarity/corpus";
import { digestOf } from "../src/core/similarity/digest";
import { DEFAULT_LIKELY_THRESHOLD, POSSIBLE_THRESHOLD } from "../src/core/similarity/limits";
import { compareCandidates } from "../src/core/similarity/matching";
import { packVectors } from "../src/core/similarity/meaning";
import { proseOf, textToEmbed } from "../src/core/similarity/note-prose";
import { sourceOf } from "../src/core/similarity/note-source";
import { quickHash } from "../src/core/similarity/hashes";
import { MIN_ODDS, rivalsAmong } from "../src/core/similarity/rivals";
import * as scoring from "../src/core/similarity/scoring";
import { quantize } from "../src/core/similarity/vectors/quantize";
import committed from "../src/core/similarity/weights.json";
import { publicData } from "../test/support/public-data";
import { EMBEDDER_OPTIONS, embeddersFrom } from "./duplicates/embedders";
import { printQuality, readLabelledSet } from "./duplicates/labelled-set";
import { fitLogistic, type Example } from "./duplicates/logistic";

const FOLDS = 5;
const RIDGE = 0.1;

const { values } = parseArgs({
  options: {
    data: { type: "string", default: publicData("duplicates") },
    write: { type: "boolean" },
    ...EMBEDDER_OPTIONS,
  },
});
if (!existsSync(values.data)) {
  console.log("Skipped: there is no labelled set. Name one with --data.");
  process.exit(0);
}
const set = readLabelledSet(values.data);
const paths = set.notes.map(({ path }) => path);

type Compared = Readonly<{ a: number; b: number; signals: Signals }>;
type Pick = (pair: { a: number; b: number }) => boolean;

const isDuplicate: Pick = ({ a, b }) => set.isDuplicate(paths[a], paths[b]);

async function compareAll(embedder: Embedder | null): Promise<Compared[]> {
  const texts = set.notes.map(({ path, text }) =>
    textToEmbed(path, proseOf(path, sourceOf(path, text))),
  );
  const vectors: Int8Array[] = [];
  while (embedder && vectors.length < texts.length) {
    const batch = texts.slice(vectors.length, vectors.length + embedder.batchSize);
    vectors.push(
      ...(await embedder.embed(batch, new AbortController().signal)).vectors.map(quantize),
    );
  }
  const notes = packNotes(
    set.notes.map(({ path, text }) => digestOf({ path, source: sourceOf(path, text), hash: "" })),
  );
  const compared: Compared[] = [];
  const input = { notes, vectors: packVectors(vectors) };
  Array.from(
    compareCandidates(input, [...paths.keys()], (a, b, signals) =>
      compared.push({ a, b, signals }),
    ),
  );
  return compared;
}

/** Duplicates and namesakes share a fold, so that no concept is both learnt and tested. */
function foldsByConcept(): number[] {
  const titles = new Map(set.notes.map(({ path, title }) => [path, title.toLowerCase()]));
  const parents = new Map<string, string>();
  const rootOf = (title: string): string =>
    parents.has(title) ? rootOf(parents.get(title)!) : title;
  for (const pair of set.duplicates) {
    const [one, other] = pair.map((path) => rootOf(titles.get(path)!));
    if (one !== other) parents.set(one, other);
  }
  return paths.map((path) => quickHash(rootOf(titles.get(path)!)) % FOLDS);
}

function fitByKind(examples: readonly (Example & { kind: string })[]): scoring.Weights {
  const kinds = [...new Set(examples.map(({ kind }) => kind))].sort();
  return Object.fromEntries(
    kinds.map((kind) => [
      kind,
      fitLogistic(
        examples.filter((example) => example.kind === kind),
        RIDGE,
      ),
    ]),
  );
}

function linksOf(run: readonly Compared[], weights: scoring.Weights) {
  const links = run
    .map(({ a, b, signals }) => scoring.linkOf(a, b, signals, weights))
    .filter(({ odds, atLeast }) => odds > MIN_ODDS || atLeast > 0);
  const rivalsOf = rivalsAmong(links);
  return links.map((link) => ({ ...link, rivals: rivalsOf(link) }));
}

/** The embedders' runs are fitted together, so that the weights suit no single model. */
function fit(runs: readonly Compared[][], isLearnt: Pick): scoring.Weights {
  const pairWeights = fitByKind(
    runs
      .flat()
      .filter(isLearnt)
      .map((pair) => ({
        kind: scoring.kindOfPair(pair.signals),
        features: scoring.pairFeatures(pair.signals),
        isDuplicate: isDuplicate(pair),
      })),
  );
  const contextWeights = fitByKind(
    runs
      .flatMap((run) => linksOf(run, pairWeights))
      .filter(isLearnt)
      .map((link) => ({
        kind: scoring.kindOfContext(link),
        features: scoring.contextFeatures(link, link.rivals),
        isDuplicate: isDuplicate(link),
      })),
  );
  return { ...pairWeights, ...contextWeights };
}

const embedders = [null, ...(await embeddersFrom(values))];
const runs: Compared[][] = [];
for (const embedder of embedders) runs.push(await compareAll(embedder));

const folds = foldsByConcept();
const weightsByFold = Array.from({ length: FOLDS }, (_, fold) =>
  fit(runs, ({ a, b }) => folds[a] !== fold && folds[b] !== fold),
);
runs.forEach((run, at) => {
  const heldOut = weightsByFold.flatMap((weights, fold) =>
    linksOf(run, weights)
      .filter(({ a }) => folds[a] === fold)
      .map((link) => ({
        a: paths[link.a],
        b: paths[link.b],
        score: scoring.scoreOf(link, link.rivals, weights),
      })),
  );
  console.log(`\n${embedders[at]?.id ?? "No embeddings"}, cross-validated in ${FOLDS} folds`);
  console.log(
    `${run.filter(isDuplicate).length} of ${set.duplicates.length} duplicates are among ${run.length} candidates`,
  );
  printQuality(set, heldOut, {
    possible: POSSIBLE_THRESHOLD,
    likely: DEFAULT_LIKELY_THRESHOLD,
  });
});

if (values.write) {
  const weights = { ...committed, ...fit(runs, () => true) };
  writeFileSync("src/core/similarity/weights.json", `${JSON.stringify(weights, null, 2)}\n`);
}
