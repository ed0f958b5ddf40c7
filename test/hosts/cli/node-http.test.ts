import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { localAddressTest, nodeHop } from "../../../src/core/ports/node-hop";
import { hopByHop } from "../../../src/core/ports/redirects";
import { nodeHttp, nodeNetwork } from "../../../src/hosts/cli/node-http.mts";
import { webServer } from "../../support/web-server";
import type { HttpRequest } from "../../../src/core/ports/http";

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const echo: RequestListener = async (request, response) => {
  if (request.url === "/old") response.writeHead(308, { location: "/new" }).end();
  else response.end(JSON.stringify({ ...request.headers, body: await text(request) }));
};

const headers = { Authorization: "secret", "x-goog-api-key": "secret", accept: "text/plain" };

const send = (url: string, changes: Partial<HttpRequest> = {}) =>
  nodeHttp({
    url,
    method: "GET",
    headers,
    signal: new AbortController().signal,
    maxBytes: 1000,
    ...changes,
  });

test("any status resolves, with lower-case headers and UTF-8 text", async () => {
  const url = await serve((_, response) => response.writeHead(429, { "Retry-After": 3 }).end("热"));
  expect(await send(url)).toMatchObject({
    status: 429,
    headers: { "retry-after": "3" },
    body: "热",
  });
});

test("a redirect within the origin keeps the key and the body", async () => {
  const { body } = await send(`${await serve(echo)}/old`, { method: "POST", body: "热" });
  expect(JSON.parse(body)).toMatchObject({ authorization: "secret", body: "热" });
});

test("neither a key nor a body follows a redirect to another origin", async () => {
  const other = vi.fn(echo);
  const location = await serve(other);
  const url = await serve((_, response) => response.writeHead(307, { location }).end());
  expect((await send(url, { method: "POST", body: "note" })).status).toBe(307);
  expect(other).not.toHaveBeenCalled();
  const { body } = await send(url);
  expect(body).toContain("text/plain");
  expect(body).not.toContain("secret");
});

test("a range follows a redirect to another origin, and bytes arrive unchanged", async () => {
  const bytes = [0xef, 0xbb, 0xbf, 0xff, 0];
  const location = await serve(({ headers }, response) =>
    response.end(Buffer.from(headers.range === "bytes=0-4" ? bytes : [])),
  );
  const url = await serve((_, response) => response.writeHead(302, { location }).end());
  expect([...(await send(url, { headers: { range: "bytes=0-4" } })).bytes]).toEqual(bytes);
});

test("a redirect loop ends", async () => {
  const url = await serve((_, response) => response.writeHead(302, { location: "/" }).end());
  expect((await send(url)).status).toBe(302);
});

test("reading stops past the limit, without waiting for the end", async () => {
  const url = await serve((_, response) => response.write("x".repeat(1001)));
  await expect(send(url)).rejects.toMatchObject({
    problem: { code: "reply-too-large", limitBytes: 1000 },
  });
});

test("an abort rejects a reply that has begun", async () => {
  const controller = new AbortController();
  const url = await serve((_, response) => response.write("x", () => controller.abort()));
  await expect(send(url, { signal: controller.signal })).rejects.toThrow(/abort/i);
});

test("a reply that breaks off is an error, not a short body", async () => {
  const url = await serve((_, response) => response.write("x", () => response.destroy()));
  await expect(send(url)).rejects.toThrow();
});

test.each(["127.0.0.1", "localhost"])(
  "a public address cannot redirect to a local one: %s",
  async (host) => {
    const inner = await webServer(() => ({ body: "Inner" }));
    const location = inner.origin.replace("127.0.0.1", host);
    const outer = await webServer(() => ({ status: 302, headers: { location }, body: "" }));
    const { signal } = new AbortController();
    const request = {
      url: outer.origin,
      method: "GET",
      headers: {},
      signal,
      maxBytes: 99,
    } as const;
    // Both servers are on this computer, so the first one that is judged passes for public.
    let judged = 0;
    const isLocal = localAddressTest(nodeNetwork);
    const http = hopByHop(nodeHop(nodeNetwork, (address) => judged++ > 0 && isLocal(address)));
    await expect(http(request)).rejects.toThrow("redirected to a local one");
    expect(inner.requests).toEqual([]);
    expect((await nodeHttp(request)).body).toBe("Inner");
  },
);

test("a redirect may spell its address in UTF-8, as browsers allow", async () => {
  const location = Buffer.from("/熵").toString("latin1");
  const { origin } = await webServer(({ url }) =>
    url.pathname === "/"
      ? { status: 302, headers: { location }, body: Buffer.alloc(0) }
      : { body: decodeURIComponent(url.pathname) },
  );
  expect((await send(origin)).body).toBe("/熵");
});

test("a page that comes packed unasked is unpacked, within the limit", async () => {
  const page = "Entropy. ".repeat(500);
  const { origin } = await webServer(() => ({
    headers: { "content-encoding": "gzip" },
    body: gzipSync(page),
  }));
  expect((await send(origin, { isPage: true, maxBytes: 10_000 })).body).toBe(page);
  await expect(send(origin, { isPage: true })).rejects.toThrow("reply-too-large");
});
