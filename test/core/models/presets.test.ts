import { expect, test } from "vitest";
import { PRESETS, profileForAddress, vendorKeyVariable } from "../../../src/core/models/presets";
import { isAtLoopback, providerProfileSchema } from "../../../src/core/models/profile";

test.each(Object.entries(PRESETS))("%s is valid, and keeps unknown fields", (_, { profile }) => {
  const newer = { ...profile, capabilities: ["telepathy"], later: 1 };
  expect(providerProfileSchema.parse(newer)).toEqual(newer);
});

test.each([
  ["https://API.openai.com/v1/", "OPENAI_API_KEY"],
  ["https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY"],
  ["http://api.openai.com/v1", null],
  ["https://api.openai.com:8443/v1", null],
  ["https://api.openai.com.example.org/v1", null],
  ["https://api.openai.com@example.org/v1", null],
  ["https://api.deepseek.com", null],
])("the key variable of %s is %s", (baseUrl, variable) => {
  expect(vendorKeyVariable({ baseUrl })).toBe(variable);
});

test.each([
  ["http://[::1]:8000", true],
  ["LOCALHOST:8000", true],
  ["http://127.0.0.1.example.org", false],
  ["", false],
])("%j is at loopback: %s", (baseUrl, local) => {
  expect(isAtLoopback({ apiType: "openai", baseUrl })).toBe(local);
});

test("an address takes its vendor's preset, with prices only for the preset's model", () => {
  const { profile } = PRESETS.gemini;
  expect(profileForAddress({ baseUrl: profile.baseUrl, modelName: "" })).toEqual(profile);
  expect(
    profileForAddress({ baseUrl: profile.baseUrl, modelName: "other" }).prices,
  ).toBeUndefined();
});

test("Ollama's port selects its own API unless another is named", () => {
  const address = { baseUrl: "http://localhost:11434/v1", modelName: "m" };
  expect(profileForAddress(address)).toMatchObject({ apiType: "ollama", maxConcurrency: 1 });
  expect(profileForAddress({ ...address, apiType: "openai" })).toMatchObject({
    apiType: "openai",
    timeoutSeconds: 1800,
  });
});
