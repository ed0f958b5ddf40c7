import { afterEach, expect, test, vi } from "vitest";
import { keyFromEnvironment, keyVariableOf } from "../../src/cli/profiles";
import { profileForAddress } from "../../src/models/presets";
import { openRazor, testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { tempVault } from "../support/temp-vault";

afterEach(() => vi.unstubAllEnvs());

const VENDOR_KEYS = { OPENAI_API_KEY: "openai-key", GEMINI_API_KEY: "gemini-key" };

// No request is made: this only asks which key an address would get.
test.each([
  ["https://api.openai.com/v1", "openai-key"],
  ["https://generativelanguage.googleapis.com", "gemini-key"],
  ["http://api.openai.com/v1", null],
  ["https://api.openai.com.example/v1", null],
  ["https://openrouter.ai/api/v1", null],
])("of the vendors' keys, %s gets %s", async (baseUrl, key) => {
  for (const [name, value] of Object.entries({ ...VENDOR_KEYS, RAZOR_API_KEY: "" })) {
    vi.stubEnv(name, value);
  }
  const profile = profileForAddress({ baseUrl, modelName: "any" });
  const { providers } = await openRazor(tempVault(), { forcedProfile: () => profile });
  expect(keyFromEnvironment(profile, providers)).toBe(key);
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
