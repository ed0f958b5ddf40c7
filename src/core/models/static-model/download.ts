import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Host } from "../../ports/host";
import { messageOf, ProblemError } from "../../ports/problem";
import { withDeadline } from "../lane";
import type { FilePart } from "./source";

/** Obsidian reports nothing until a request ends, so progress and cancelling need short ones. */
const RANGE_BYTES = 2_000_000;
const RANGE_TIMEOUT_SECONDS = 300;

type Ports = Pick<Host, "http" | "clock">;

async function fetchRange(
  { http, clock }: Ports,
  url: URL,
  start: number,
  length: number,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const { host } = url;
  const headers = { range: `bytes=${start}-${start + length - 1}` };
  const limit = { providerId: host, timeoutSeconds: RANGE_TIMEOUT_SECONDS };
  const { status, bytes } = await withDeadline(clock, limit, signal, (limited) =>
    http({ url: url.href, method: "GET", headers, signal: limited, maxBytes: RANGE_BYTES }),
  ).catch((error: unknown) => {
    signal.throwIfAborted();
    throw new ProblemError({ code: "embedding-download", host, detail: messageOf(error) });
  });
  if (status >= 300) {
    throw new ProblemError({ code: "embedding-download", host, detail: `HTTP ${status}` });
  }
  if (bytes.length !== length) throw new ProblemError({ code: "embedding-checksum", host });
  return bytes;
}

/** Resolves only to the exact bytes that `part` describes. `folderUrl` ends in a slash. */
export async function downloadPart(
  ports: Ports,
  folderUrl: string,
  part: FilePart,
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
): Promise<ArrayBuffer> {
  const url = new URL(part.path, folderUrl);
  const whole = new Uint8Array(part.bytes);
  const hash = sha256.create();
  for (let offset = 0; offset < part.bytes; offset += RANGE_BYTES) {
    const length = Math.min(RANGE_BYTES, part.bytes - offset);
    const bytes = await fetchRange(ports, url, part.start + offset, length, signal);
    whole.set(bytes, offset);
    hash.update(bytes);
    onBytes(length);
  }
  if (bytesToHex(hash.digest()) === part.sha256) return whole.buffer;
  throw new ProblemError({ code: "embedding-checksum", host: url.host });
}
