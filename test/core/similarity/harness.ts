import { clusterPairs } from "../../../src/core/similarity/clusters";
import { slicedRunner } from "../../../src/core/similarity/jobs";
import { DEFAULT_LIKELY_THRESHOLD } from "../../../src/core/similarity/limits";
import { quickHash } from "../../../src/core/similarity/hashes";
import {
  SimilarityIndex,
  type SimilarityParts,
} from "../../../src/core/similarity/similarity-index";
import { termsIn } from "../../../src/core/similarity/terms";
import { JsonStore } from "../../../src/core/storage/json-store";
import { nodeClock } from "../../../src/hosts/cli/node-clock.mts";
import { NodeDataFiles } from "../../../src/hosts/cli/node-data-files.mts";
import { NodeVault } from "../../../src/hosts/cli/node-vault.mts";
import { tempVault, type TempVault } from "../../support/temp-vault";

export const OSMOSIS =
  "Osmosis is the diffusion of water across a semipermeable membrane, from low solute concentration towards high solute concentration.";
/** In another order, with no word of its own. */
export const OSMOSIS_AGAIN =
  "The diffusion of water towards high solute concentration, across a semipermeable membrane.";
export const OSMOSIS_REWORDED =
  "The movement of water through a semipermeable membrane towards the side with the higher solute concentration.";

/** As a new process would open it. A write outside the claim throws. */
export function openIndex(vault: TempVault, parts: Partial<SimilarityParts> = {}) {
  const files = new NodeDataFiles(vault.pluginDir);
  const write = files.write.bind(files);
  let claims = 0;
  files.write = (path, text) => {
    if (claims === 0 && !path.startsWith("data/damaged/"))
      throw new Error(`${path} was written without the claim`);
    return write(path, text);
  };
  return new SimilarityIndex({
    vault: new NodeVault(vault.root),
    store: new JsonStore(files, nodeClock),
    clock: nodeClock,
    worker: slicedRunner(nodeClock),
    includes: () => true,
    embedding: () => null,
    withVaultLock: (work) => (claims++, work().finally(() => claims--)),
    ...parts,
  });
}

export async function scanned(files: Record<string, string>, parts: Partial<SimilarityParts> = {}) {
  const index = openIndex(tempVault(files), parts);
  await index.refresh();
  return index;
}

export const likelyIn = (index: SimilarityIndex) =>
  index
    .pairs()
    .filter(({ score }) => score >= DEFAULT_LIKELY_THRESHOLD)
    .map(({ a, b }) => [a, b]);

export async function lockedIn(files: Record<string, string>, parts = {}) {
  const pairs = (await scanned(files, parts)).pairs();
  return clusterPairs(pairs, DEFAULT_LIKELY_THRESHOLD).map(({ members }) => members);
}

const word = (seed: string) =>
  [...quickHash(seed).toString(26)]
    .map((digit) => String.fromCharCode(97 + parseInt(digit, 26)))
    .join("");

/** Notes that share no word. */
export const unrelatedNotes = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, note) => [
      `other/${word(`name ${note}`)}.md`,
      Array.from({ length: 15 }, (_, at) => word(`${note} ${at}`)).join(" "),
    ]),
  );

/** Vaults in which the same notes must give the same locks. */
export const SETTINGS: [string, (files: Record<string, string>) => Record<string, string>][] = [
  ["alone", (files) => files],
  [
    "among other notes, saved on Windows",
    (files) => ({
      ...unrelatedNotes(60),
      ...Object.fromEntries(
        Object.entries(files).map(([path, text]) => [
          path,
          `\uFEFF${text.replaceAll("\n", "\r\n")}`,
        ]),
      ),
    }),
  ],
];

/**
 * Embeds a text as its bag of words, after `synonyms` replaced some. `floor` is the cosine of two
 * unrelated texts, which real models put anywhere from 0 to 0.8.
 */
export function wordEmbedding({ id = "words", floor = 0, dimension = 256, synonyms = {} } = {}) {
  const sent: string[] = [];
  const vectorOf = (text: string) => {
    const counts = new Float32Array(dimension);
    for (const term of termsIn(text))
      counts[1 + (quickHash(synonyms[term] ?? term) % (dimension - 1))]++;
    const length = Math.hypot(...counts);
    return counts.map((count, at) =>
      at === 0 ? Math.sqrt(floor) : (count / length) * Math.sqrt(1 - floor),
    );
  };
  return {
    sent,
    embedder: {
      id,
      isLocal: false,
      batchSize: 4,
      embed: async (texts) => (
        sent.push(...texts),
        { vectors: texts.map(vectorOf), inputTokens: texts.length }
      ),
    },
    mayEmbedNow: async () => true,
    send: ({ data }, request) => request(data),
    mayEmbed: (path: string) => path !== "",
    within: (_texts: string[], call: () => Promise<unknown>) => call(),
  };
}
