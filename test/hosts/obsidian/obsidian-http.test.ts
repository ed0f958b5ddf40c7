import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { obsidianHttp } from "../../../src/hosts/obsidian/obsidian-http";
import { machineAt } from "../../obsidian-double/machine";
import { environment } from "../../obsidian-double/obsidian/platform";
import { problem, tempFolder } from "../../core/ports/temp-folder";

async function post(answer, overrides = {}) {
  environment.machine = machineAt(tempFolder());
  const server = createServer(answer).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const { signal } = new AbortController();
  const request = { url, method: "POST", headers: {}, body: "热", signal, maxBytes: 3 };
  return obsidianHttp({ ...request, ...overrides });
}

test("resolves for an error status", async () => {
  const reply = await post((asked, out) => asked.pipe(out.writeHead(429, { "Retry-After": "2" })));
  expect(reply).toMatchObject({ status: 429, headers: { "retry-after": "2" }, body: "热" });
});

test("gives bytes that are not text unchanged", async () => {
  const reply = await post((_, out) => out.end(Buffer.from([0xff, 0, 0xc0])));
  expect([...reply.bytes]).toEqual([0xff, 0, 0xc0]);
});

test("counts the limit in bytes", async () => {
  await expect(post((_, out) => out.end("热!"))).rejects.toMatchObject(problem("reply-too-large"));
});

test("rejects on abort though no reply ever comes", async () => {
  const controller = new AbortController();
  const reply = post(() => controller.abort(), { signal: controller.signal });
  await expect(reply).rejects.toMatchObject({ name: "AbortError" });
});
