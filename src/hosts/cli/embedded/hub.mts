import { createHash } from "node:crypto";
import { constants, createReadStream } from "node:fs";
import { open, rm, type FileHandle } from "node:fs/promises";
import * as z from "zod";
import { messageOf, ProblemError } from "../../../core/ports/problem";
import { isSystemError, setting } from "./cache.mts";

const gitId = z.string().regex(/^[0-9a-f]{40}$/);
const revisionShape = z.object({ sha: gitId });
const entryShape = z.object({
  type: z.string(),
  path: z.string(),
  size: z.number(),
  oid: gitId,
  lfs: z.object({ oid: z.string() }).nullish(),
});

export type HubFile = z.infer<typeof entryShape>;

/** One commit of a Hugging Face repository. */
export interface HubRepo {
  readonly name: string;
  readonly files: readonly HubFile[];
  /** Completes whatever `path` already holds of the file, and verifies all of it. */
  download(file: HubFile, path: string, onBytes?: (bytes: number) => void): Promise<void>;
}

export async function openRepo(
  name: string,
  revision: string,
  signal?: AbortSignal,
): Promise<HubRepo> {
  const endpoint = (setting("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/$/, "");
  const token = setting("HF_TOKEN");
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    // Left to `fetch`, this would fail with a message that quotes the token.
    throw failed("HF_TOKEN contains a space or a character outside ASCII");
  }

  function failed(detail: string): ProblemError {
    return new ProblemError({ code: "embedded-download", model: name, detail });
  }

  function classify(error: unknown): never {
    signal?.throwIfAborted();
    if (error instanceof ProblemError || isSystemError(error)) throw error;
    if (error instanceof z.ZodError || error instanceof SyntaxError) {
      throw failed("the answer is not that of a model hub");
    }
    const cause = error instanceof Error && error.cause ? messageOf(error.cause) : "";
    throw failed(cause || messageOf(error));
  }

  async function get(path: string, headers: Record<string, string> = {}): Promise<Response> {
    // `fetch` drops this header when the hub redirects to another origin.
    if (token !== undefined) headers.authorization = `Bearer ${token}`;
    const response = await fetch(`${endpoint}/${path}`, { headers, signal });
    if (response.ok) return response;
    await response.body?.cancel();
    if ([401, 403, 404].includes(response.status)) {
      throw new ProblemError({ code: "embedded-model-unavailable", model: name });
    }
    throw failed(`HTTP ${response.status}`);
  }

  const api = <T,>(path: string, shape: z.ZodType<T>): Promise<T> =>
    get(`api/models/${name}/${path}`)
      .then(async (response) => shape.parse(await response.json()))
      .catch(classify);

  const { sha: commit } = await api(`revision/${revision}`, revisionShape);
  const entries = await api(`tree/${commit}?recursive=true`, z.array(entryShape));

  async function receive(
    file: HubFile,
    output: FileHandle,
    onBytes?: (bytes: number) => void,
  ): Promise<void> {
    let { size: bytes } = await output.stat();
    if (bytes >= file.size) return;
    const urlPath = file.path.split("/").map(encodeURIComponent).join("/");
    const range: Record<string, string> = bytes > 0 ? { range: `bytes=${bytes}-` } : {};
    const response = await get(`${name}/resolve/${commit}/${urlPath}`, range);
    if (response.status !== 206) bytes = 0;
    await response.body?.pipeTo(
      new WritableStream<Uint8Array>({
        async write(chunk) {
          bytes += (await output.write(chunk, 0, chunk.length, bytes)).bytesWritten;
          onBytes?.(bytes);
        },
      }),
    );
    await output.sync();
  }

  return {
    name,
    files: entries.filter((entry) => entry.type === "file"),
    async download(file, path, onBytes) {
      const output = await open(path, constants.O_RDWR | constants.O_CREAT);
      await receive(file, output, onBytes)
        .catch(classify)
        .finally(() => output.close());
      if (await matchesChecksum(file, path, signal)) return;
      await rm(path);
      throw new ProblemError({ code: "embedded-checksum", file: `${name}/${file.path}` });
    },
  };
}

/** The hub lists a SHA-256 for each large file, and Git's object id for the others. */
async function matchesChecksum(
  file: HubFile,
  path: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const hash = file.lfs ? createHash("sha256") : createHash("sha1").update(`blob ${file.size}\0`);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20, signal })) {
    hash.update(chunk as Buffer);
  }
  return hash.digest("hex") === (file.lfs ?? file).oid;
}
