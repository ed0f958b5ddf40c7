import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

export const COMMIT = "c".repeat(40);

export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export async function useEmptyCache() {
  const folder = await mkdtemp(join(tmpdir(), "razor cache "));
  vi.stubEnv("RAZOR_CACHE_DIR", folder);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await rm(folder, { recursive: true, force: true });
  });
  return folder;
}

/** Serves `files` as one repository, redirecting downloads to a second origin as the real hub does. */
export async function startHub(files, repo = "acme/tiny") {
  const hub = {
    cache: await useEmptyCache(),
    requests: [],
    downloads: [],
    /** "stall", "corrupt" or "no-ranges". */
    fault: null,
  };
  const storage = await serve((request, response) => {
    const path = decodeURIComponent(request.url.slice(1));
    const { range, authorization } = request.headers;
    hub.downloads.push({ path, range, authorization });
    const from = range && hub.fault !== "no-ranges" ? Number(/\d+/.exec(range)[0]) : 0;
    const body = Buffer.from(files[path]).subarray(from);
    if (hub.fault === "corrupt") body[0] ^= 1;
    response.writeHead(from ? 206 : 200, { "content-length": body.length });
    if (hub.fault !== "stall") return response.end(body);
    hub.dropConnection = () => response.destroy();
    response.write(body.subarray(0, body.length / 2));
  });
  const endpoint = await serve((request, response) => {
    const { url } = request;
    hub.requests.push({ url, authorization: request.headers.authorization });
    const file = url.split(`/${repo}/resolve/${COMMIT}/`)[1];
    if (file) response.writeHead(302, { location: `${storage}/${file}` }).end();
    else if (url.startsWith(`/api/models/${repo}/revision/`)) response.end(`{"sha":"${COMMIT}"}`);
    else if (url.startsWith(`/api/models/${repo}/tree/${COMMIT}`)) response.end(listing(files));
    else response.writeHead(401).end();
  });
  vi.stubEnv("HF_ENDPOINT", `${endpoint}/`);
  vi.stubEnv("HF_TOKEN", "");
  return hub;
}

function listing(files) {
  const entries = Object.entries(files).map(([path, content]) => {
    const size = Buffer.byteLength(content);
    const oid = createHash("sha1").update(`blob ${size}\0`).update(content).digest("hex");
    const lfs = { oid: createHash("sha256").update(content).digest("hex") };
    return { type: "file", path, size, oid, ...(!path.endsWith(".json") && { lfs }) };
  });
  return JSON.stringify(entries);
}
