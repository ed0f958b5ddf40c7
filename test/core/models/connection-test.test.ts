import { expect, test } from "vitest";
import { testConnection } from "../../../src/core/models/connection-test";
import type { Reply } from "../../support/model-server";
import { APIS, failureOf, setUp } from "./harness";

const signal = new AbortController().signal;

async function testing(...replies: Reply[]) {
  const { server, gate } = await setUp();
  server.script(...replies);
  return testConnection(gate, server.profile(), signal);
}

test.each(APIS)("a sound %s server passes a structured request and a long one", async (api) => {
  const { server, gate } = await setUp();
  const report = await testConnection(gate, server.profile(api), signal);
  expect(report.usage?.outputTokens).toBeGreaterThan(0);
  expect(report.provenPromptTokens).toBeGreaterThan(4096);
  expect(server.requests[0].schema?.required).toEqual(["answer"]);
});

test("a model that only reasons fails", async () => {
  expect((await failureOf(testing({ text: "", reasoning: "Hm." })))?.code).toBe("reasoning-only");
});

test.each([4096, 2050, 3000])("a server that keeps %i tokens is caught", async (input) => {
  expect(await failureOf(testing({}, { usage: { input, output: 5 } }))).toMatchObject({
    code: "prompt-cut",
    keptTokens: input,
  });
});

test("a model that answers the long prompt badly is not said to cut it", async () => {
  const report = await testing({}, { text: "sea sea sea", finish: "cut-short" });
  expect(report.provenPromptTokens).toBeGreaterThan(4096);
});

test.each([null, { input: 10, output: 5 }])("a count of %j proves nothing", async (usage) => {
  expect((await testing({}, { usage })).provenPromptTokens).toBeNull();
});

test("the long prompt fits a small context", async () => {
  const { server, gate } = await setUp();
  const profile = server.profile("openai", { contextTokens: 2048 });
  expect((await testConnection(gate, profile, signal)).provenPromptTokens).toBeGreaterThan(1024);
});
