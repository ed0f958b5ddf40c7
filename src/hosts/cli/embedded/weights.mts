import { readFile, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ProblemError } from "../../../core/ports/problem";
import { buildOnce, cacheFolder } from "./cache.mts";
import { convertToGguf } from "./convert.mts";
import { openRepo, type HubFile, type HubRepo } from "./hub.mts";
import { describeModel, unsupported, type LlamaModel } from "./llama-model.mts";
import type { OnProgress } from "./progress.mts";

export const DEFAULT_EMBEDDED_MODEL = {
  name: "HuggingFaceTB/SmolLM2-360M-Instruct",
  revision: "a10cc1512eabd3dde888204e902eca88bddb4951",
  downloadBytes: 723_674_912,
} as const;

/** Best first, for a processor: about four bits a weight, then whatever is nearest above. */
const QUANTISATIONS = ["q4_k_m", "q4_k_s", "q4_0", "q5_k_m", "q6_k", "q8_0", "f16"];

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:\/((?:\w[\w.-]*\/)*\w[\w.+-]*\.gguf))?$/i;
const GGUF = /\.gguf$/i;
const ONE_OF_SEVERAL_PARTS = /-\d{5}-of-\d{5}\.gguf$/i;
const SAFETENSORS = /^model(-\d+-of-\d+)?\.safetensors$/;

type HubModel = Readonly<{ repo: string; revision: string; file: string | undefined }>;

/** Where a model's GGUF file is, or will be; and where it comes from, unless it is the user's own. */
async function locate(model: string): Promise<{ path: string; source: HubModel | null }> {
  const name = model.trim();
  if (GGUF.test(name) && (await isFile(name))) return { path: resolve(name), source: null };
  const [, repo, file] = HUB_NAME.exec(name) ?? [];
  if (repo === undefined || (file === undefined && GGUF.test(repo))) {
    throw new ProblemError({ code: "embedded-model-name", model });
  }
  const isDefault = repo.toLowerCase() === DEFAULT_EMBEDDED_MODEL.name.toLowerCase();
  const revision = isDefault ? DEFAULT_EMBEDDED_MODEL.revision : "main";
  const stem = name.toLowerCase().replace(GGUF, "").replaceAll("/", "--");
  const path = join(cacheFolder(), "models", `${stem}@${revision.slice(0, 7)}.gguf`);
  return { path, source: { repo: isDefault ? DEFAULT_EMBEDDED_MODEL.name : repo, revision, file } };
}

const isFile = (path: string): Promise<boolean> =>
  stat(path).then(
    (found) => found.isFile(),
    () => false,
  );

/** Whether the weights are on this computer. Throws for a name that cannot be a model's. */
export const isDownloaded = async (model: string): Promise<boolean> =>
  isFile((await locate(model)).path);

/** The path of the model's GGUF file. Uses the network only if the file is not there yet. */
export async function ensureWeights(
  model: string,
  onProgress: OnProgress,
  signal?: AbortSignal,
): Promise<string> {
  const { path, source } = await locate(model);
  if (source === null) return path;
  await buildOnce(path, async (staging) => {
    const repo = await openRepo(source.repo, source.revision, signal);
    const gguf = source.file === undefined ? bestGguf(repo) : namedGguf(repo, source.file);
    if (gguf) {
      await downloadAll(repo, [gguf], staging, onProgress);
      return stagedPath(staging, gguf);
    }
    const shards = repo.files.filter((file) => SAFETENSORS.test(file.path));
    if (shards.length === 0) {
      const isSplit = repo.files.some((file) => ONE_OF_SEVERAL_PARTS.test(file.path));
      throw unsupported(repo.name, isSplit ? "split" : "no-weights");
    }
    const description = await fetchDescription(repo, staging);
    await downloadAll(repo, shards, staging, onProgress);
    const sources = shards.map((shard) => stagedPath(staging, shard));
    const output = join(staging, "converted.gguf");
    await convertToGguf(description, { sources, output }, onProgress, signal);
    return output;
  });
  return path;
}

function namedGguf(repo: HubRepo, path: string): HubFile {
  const model = `${repo.name}/${path}`;
  if (ONE_OF_SEVERAL_PARTS.test(path)) throw unsupported(model, "split");
  const file = repo.files.find((other) => other.path.toLowerCase() === path.toLowerCase());
  if (!file) throw new ProblemError({ code: "embedded-model-unavailable", model });
  return file;
}

function bestGguf(repo: HubRepo): HubFile | undefined {
  // An "mmproj" file holds a model's image encoder alone.
  const whole = repo.files
    .filter(({ path }) => GGUF.test(path) && !ONE_OF_SEVERAL_PARTS.test(path))
    .filter(({ path }) => !/mmproj/i.test(path))
    .sort((a, b) => a.size - b.size);
  const preferred = QUANTISATIONS.flatMap((quantisation) =>
    whole.filter(({ path }) => path.toLowerCase().includes(quantisation)),
  );
  return preferred[0] ?? whole[0];
}

async function fetchDescription(repo: HubRepo, staging: string): Promise<LlamaModel> {
  async function json(path: string): Promise<unknown> {
    const file = repo.files.find((other) => other.path === path);
    if (!file) return null;
    await repo.download(file, stagedPath(staging, file));
    return JSON.parse(await readFile(stagedPath(staging, file), "utf8"));
  }
  return describeModel(repo.name, {
    config: await json("config.json"),
    tokenizer: await json("tokenizer.json"),
    tokenizerConfig: await json("tokenizer_config.json"),
  });
}

/** Named after the content, so that a download never resumes from another version of the file. */
const stagedPath = (staging: string, file: HubFile): string => join(staging, file.oid);

async function downloadAll(
  repo: HubRepo,
  files: readonly HubFile[],
  staging: string,
  onProgress: OnProgress,
): Promise<void> {
  const totalBytes = files.reduce((sum, file) => sum + file.size, 0);
  let finished = 0;
  for (const file of files) {
    await repo.download(file, stagedPath(staging, file), (bytes) =>
      onProgress({ stage: "downloading", bytes: finished + bytes, totalBytes }),
    );
    finished += file.size;
  }
}
