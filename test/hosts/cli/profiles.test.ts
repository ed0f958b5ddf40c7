import { expect, test } from "vitest";
import { embeddingModelFromFlags, keyVariableOf } from "../../../src/core/commands/run-profiles";
import { profileForAddress } from "../../../src/core/models/presets";
import { localityOf } from "../../../src/core/models/profile";
import { keyFromEnvironment } from "../../../src/hosts/cli/profiles.mts";
import { cliWords } from "../../../src/hosts/cli/program.mts";
import { MODEL_NAME } from "../../support/model-server";
import { openRazor, testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

const VENDOR_KEYS = { OPENAI_API_KEY: "openai-key", GEMINI_API_KEY: "gemini-key" };

// No request is made: this only asks which key an address would get.
test.each([
  ["https://api.openai.com/v1", "openai-key"],
  ["https://generativelanguage.googleapis.com", "gemini-key"],
  ["http://api.openai.com/v1", null],
  ["https://api.openai.com.example/v1", null],
  ["https://openrouter.ai/api/v1", null],
])("of the vendors' keys, %s gets %s", async (baseUrl, key) => {
  const profile = profileForAddress({ baseUrl, modelName: "any" });
  const { providers } = await openRazor(tempVault(), { forcedProfile: () => profile });
  expect(keyFromEnvironment(profile, providers, { ...VENDOR_KEYS, RAZOR_API_KEY: "" })).toBe(key);
});

test("each id has a variable of its own that a shell can set", () => {
  const names = ["my-server", "智谱", "通义"].map((providerId) => keyVariableOf({ providerId }));
  expect(names).toEqual(["RAZOR_KEY_MY_SERVER", "RAZOR_KEY_U667AU8C31", "RAZOR_KEY_U901AU4E49"]);
});

test("each server sees only the key meant for it, and no key is stored or printed", async () => {
  const [saved, flagged] = [await testServer(), await testServer()];
  const vault = tempVault();
  const create = (name) => ["create", name, "--type", "Entity", "--name", name, "--stub", "--json"];
  const own = { ...VENDOR_KEYS, RAZOR_KEY_CUSTOM: "saved-key" };
  const main = { RAZOR_API_KEY: "main-key" };
  await runCli(vault, ["provider", "add", "custom"], { server: saved });
  saved.script({}, { status: 401, body: "" });
  flagged.script({}, { status: 401, body: { error: { message: "main-key is wrong" } } });
  const results = [
    await runCli(vault, create("A"), { env: own }),
    await runCli(vault, create("B"), { env: own, server: flagged }),
    await runCli(vault, create("C"), { env: main, server: flagged }),
    await runCli(vault, ["provider", "test", "custom"], { env: main, server: flagged }),
  ];

  const keysSeen = (server) => server.requests.map(({ headers }) => headers.authorization);
  expect(keysSeen(saved)).toEqual(["Bearer saved-key", undefined]);
  expect(keysSeen(flagged)).toEqual([undefined, "Bearer main-key"]);
  expect(JSON.stringify([results, vault.stored()])).not.toMatch(/(saved|main|openai|gemini)-key/);
});

test("a key in an address is refused, and neither stored nor printed", async () => {
  const vault = tempVault();
  const results = await Promise.all(
    [
      "provider add custom --model m --base-url https://x.invalid/v1?api_key=SECRET",
      "duplicates --embedding-url https://me:SECRET@x.invalid",
      "verify A --evidence searxng:https://x.invalid/#SECRET",
      "config evidence.searxngUrl https://x.invalid/?token=SECRET",
      "status --base-ur=https://x.invalid/?key=SECRET",
    ].map((line) => runCli(vault, [...line.split(" "), "--json"])),
  );
  expect(results.map(({ code }) => code)).toEqual([2, 2, 2, 1, 2]);
  expect(results[0].stderr).toContain("RAZOR_API_KEY");
  expect(JSON.stringify([results, vault.stored()])).not.toContain("SECRET");
});

test.each([
  [{ local: true }, "local"],
  [{ local: true, baseUrl: "localhost:1/v1" }, "local"],
  [{ local: true, baseUrl: "localhost:2" }, "unknown"],
  [{ embeddingLocal: true, provider: "saved" }, "local"],
  [{}, "unknown"],
] as const)("with %j the embedding server is %s", (flags, locality) => {
  const model = embeddingModelFromFlags({ ...flags, embeddingUrl: "localhost:1" }, cliWords("en"));
  expect(localityOf(model.profile)).toBe(locality);
});

test("an unknown server is asked about only when a cap in dollars depends on it", async () => {
  const [server, vault] = [await testServer(), tempVault({ "A.md": nodeText() })];
  const run = (line: string, answers?: string[]) => runCli(vault, line.split(" "), { answers });
  await run(`provider add custom --base-url ${server.baseUrl} --model m`);
  expect((await run("generate A --preview")).stdout).not.toMatch(/this computer|free/i);
  expect((await run("generate A --preview --local")).stdout).toContain("this computer");

  const refused = await run("generate A --max-usd 1 --yes");
  expect([refused.code, server.requests]).toEqual([1, []]);
  expect(refused.stderr).toContain("--local");
  expect((await run("generate A --max-usd 1", ["y"])).code).toBe(0);
  expect(vault.stored()["data.json"]).toContain('"is": "local"');
});

test("a forwarded model is neither this computer nor free, and still does ordinary work", async () => {
  const [server, vault] = [await testServer(), tempVault({ "A.md": nodeText() })];
  server.answerTags({ body: { models: [{ name: MODEL_NAME, remote_host: "https://x.invalid" }] } });
  const { json } = await runCli(vault, ["generate", "A", "--preview", "--json"], { server });
  expect(json).toMatchObject({ predicted_usd: null, destinations: [{ isLocal: false }] });
  expect((await runCli(vault, ["generate", "A", "--yes"], { server })).code).toBe(0);
});
