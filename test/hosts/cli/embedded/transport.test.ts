import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { embeddedTransport } from "../../../../src/hosts/cli/embedded/transport.mts";
import { serve, startHub } from "./loopback-hub";

const FILES = { "tiny.gguf": "weights!" };

const request = (signal = new AbortController().signal) => ({
  messages: [{ role: "user", content: "Hello" }],
  schemaName: "reply",
  schema: { type: "string" },
  maxOutputTokens: 10,
  signal,
});

test("nothing is fetched before the first call", async () => {
  const hub = await startHub(FILES);
  await embeddedTransport({ model: "acme/tiny", onProgress() {} }).close();
  expect(hub.requests).toEqual([]);
});

test("a waiting call is cancelled at once, and closing ends a stalled download", async () => {
  const hub = await startHub(FILES);
  hub.fault = "stall";
  const onProgress = vi.fn();
  const embedded = embeddedTransport({ model: "acme/tiny", onProgress });
  const preparing = embedded.transport(request()).catch((error) => error.name);
  const cancel = new AbortController();
  const waiting = embedded.transport(request(cancel.signal));
  await vi.waitFor(() => expect(onProgress).toHaveBeenCalled(), { timeout: 30_000 });
  cancel.abort();
  await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
  await embedded.close();
  expect(await preparing).toBe("AbortError");
});

test("a failed install quotes npm, installs nothing, and is tried again", async () => {
  const hub = await startHub(FILES);
  vi.stubEnv(
    "npm_config_registry",
    await serve((_, response) => response.writeHead(404).end("{}")),
  );
  vi.stubEnv("npm_config_cache", join(hub.cache, "npm"));
  const embedded = embeddedTransport({ model: "acme/tiny", onProgress() {} });
  const failure = { problem: { code: "embedded-install", detail: expect.stringContaining("404") } };
  await expect(embedded.transport(request())).rejects.toMatchObject(failure);
  await expect(embedded.transport(request())).rejects.toMatchObject(failure);
  expect(await readdir(join(hub.cache, "runtime"))).toEqual([expect.stringContaining(".partial-")]);
});
