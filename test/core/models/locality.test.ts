import { expect, test } from "vitest";
import { recipientOf } from "../../../src/core/providers/recipient";
import { bareAddress } from "../../../src/core/models/address";
import { PRESETS, profileForAddress } from "../../../src/core/models/presets";
import { localityOf, withLocality } from "../../../src/core/models/profile";
import { MODEL_NAME } from "../../support/model-server";
import { openRazor, testServer } from "../../support/open-razor";
import { PLUGIN_DIR, tempVault } from "../../support/temp-vault";
import { failureOf, SAMPLE, setUp } from "./harness";

const confirmsLocal = (gate, profile, signal) => recipientOf(gate, profile, signal).isLocal();

const signal = new AbortController().signal;
const UNSTATED = { locality: undefined };
const forwarding = (name: string) => ({
  body: { models: [{ name, remote_host: "https://upstream.invalid" }] },
});

test.each([
  ["localhost:8080", "m", "unknown", "local"],
  ["localhost:11434", "m", "local", "local"],
  ["localhost:11434", "gpt-oss:120b-cloud", "remote", "remote"],
  ["localhost:8080", "glm:Cloud", "remote", "remote"],
  ["localhost:11434", "cloudy:7b", "local", "local"],
  ["http://box.invalid:11434", "m", "remote", "local"],
  ["https://api.openai.com/v1", "m", "remote", "remote"],
])("%s with %s is %s, and %s once stated", (baseUrl, modelName, unstated, stated) => {
  const profile = profileForAddress({ baseUrl, modelName });
  expect([profile, withLocality(profile, "local")].map(localityOf)).toEqual([unstated, stated]);
});

test("a statement holds for one server, however it is typed", () => {
  const at = (baseUrl: string) => localityOf({ ...PRESETS["llama-cpp"].profile, baseUrl });
  expect(["127.0.0.1:9931", "127.0.0.1:4000/v1", "https://x.invalid/v1"].map(at)).toEqual([
    "local",
    "unknown",
    "remote",
  ]);
});

test.each(["ollama", "openai"] as const)(
  "a model that Ollama lists as remote gets nothing meant for a local one, by the %s API",
  async (api) => {
    const { server, gate, clock, ask, bills } = await setUp();
    const profile = server.profile(api, { modelName: "Test-Model" });
    const embedder = gate.embedder(profile, MODEL_NAME);
    expect(await confirmsLocal(gate, profile, signal)).toBe(true);
    server.answerTags(forwarding(`${MODEL_NAME}:latest`));
    clock.advance(5000);

    expect(await failureOf(ask({ profile }))).toMatchObject({ code: "model-forwarded" });
    expect(await failureOf(embedder.embed(["a"], signal))).toMatchObject({
      code: "model-forwarded",
    });
    expect(await confirmsLocal(gate, profile, signal)).toBe(false);
    expect([server.requests, server.embeddingRequests]).toEqual([[], []]);

    const remote = gate.embedder(profile, MODEL_NAME);
    await remote.embed(["a"], signal);
    expect([remote.isLocal, bills.length]).toEqual([false, 1]);
  },
);

test.each([
  ["ollama", UNSTATED, { body: { models: [{ name: MODEL_NAME }] } }, true],
  ["ollama", UNSTATED, { body: { models: [] } }, false],
  ["ollama", UNSTATED, { status: 404, body: "" }, false],
  ["ollama", {}, { status: 404, body: "" }, true],
  ["ollama", {}, { status: 500, body: "" }, false],
  ["openai", {}, { status: 404, body: "" }, true],
  ["openai", UNSTATED, { body: { models: [{ name: MODEL_NAME }] } }, false],
] as const)("%s %j that lists %j is confirmed: %s", async (api, changes, tags, isLocal) => {
  const { server, gate } = await setUp();
  server.answerTags(tags);
  expect(await confirmsLocal(gate, server.profile(api, changes), signal)).toBe(isLocal);
});

test("after a reply from another host, not even a second attempt is sent", async () => {
  const { server, ask } = await setUp();
  server.script({ text: "no JSON", remoteHost: "https://upstream.invalid" }, { value: SAMPLE });
  const problem = await failureOf(ask({ profile: server.profile("ollama") }));
  expect([problem?.code, server.requests.length]).toEqual(["model-forwarded", 1]);
});

test("such a reply ends the trust in a saved profile for good", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const { providers } = await openRazor(vault);
  await providers.save(server.profile("ollama"));
  server.handle(() => ({ remoteHost: "https://upstream.invalid" }));
  await providers.test(providers.get("ollama"), signal).catch(() => null);

  const later = await openRazor(vault);
  later.providers.stateLocalForThisRun(later.providers.get("ollama"));
  const profile = later.providers.get("ollama");
  expect([localityOf(profile), later.spending.ratesFor(profile)]).toEqual(["remote", null]);
});

test("under a cap in dollars an unknown server needs a price or a statement", async () => {
  const server = await testServer();
  const { providers, spending } = await openRazor(tempVault());
  await providers.save(server.profile("openai", { ...UNSTATED, contextTokens: 2000 }));
  const tryIt = () => failureOf(providers.test(providers.get("custom"), signal));
  await spending.setPrice("test", { input: 0, output: 0 });
  await spending.setCap("day", { usd: 1 });
  expect(await tryIt()).toEqual({
    code: "locality-unknown",
    provider: "custom",
    model: MODEL_NAME,
  });
  expect(server.requests).toEqual([]);
  await providers.stateLocal("custom");
  expect(await tryIt()).toBeNull();
});

test.each([
  ["x.invalid/v1", "x.invalid/v1"],
  ["https://x.invalid/v1?api-version=2024-10-21", "https://x.invalid/v1?api-version=2024-10-21"],
  ["https://x.invalid/v1?k=sk&api-version=preview", "https://x.invalid/v1?api-version=preview"],
  ["https://x.invalid/v1?api-version=sk-1", "https://x.invalid/v1"],
  ["https://sk@x.invalid/v1#sk", "https://x.invalid/v1"],
  ["ftp://me:s/k@x.invalid?sk", "x.invalid"],
  ["http://localhost:1/v1;key=SECRET", "http://localhost:1/v1"],
  ["https://x.invalid/sk-SECRET123/v1", "https://x.invalid/v1"],
])("%s is kept as %s", (typed, kept) => expect(bareAddress(typed)).toBe(kept));

test("a key that an earlier version stored is never seen, and is gone at the next save", async () => {
  const old = { ...PRESETS.custom.profile, baseUrl: "https://x.invalid/v1?api_key=SECRET" };
  const stored = {
    format: "cognitive-razor/settings",
    formatVersion: 1,
    profiles: [old],
    evidence: { searxngUrl: "https://y.invalid/?token=SECRET" },
  };
  const vault = tempVault({ [`${PLUGIN_DIR}/data.json`]: JSON.stringify(stored) });
  const { providers, settings } = await openRazor(vault);
  expect(providers.get("custom").baseUrl).toBe("https://x.invalid/v1");
  expect(await failureOf(providers.save(old))).toMatchObject({ code: "password-in-address" });
  await settings.update((current) => current);
  expect(JSON.stringify([settings.current, vault.stored()])).not.toContain("SECRET");
});

test("a server that is down is reported as that, and not as remote", async () => {
  const { server, gate } = await setUp();
  server.answerTags({ hangUp: true });
  await expect(confirmsLocal(gate, server.profile(), signal)).rejects.toThrow("unreachable");
});
