import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { DEFAULT_EMBEDDED_MODEL, ensureWeights } from "../../src/cli/embedded/weights";
import { parseBody } from "../../src/notes/parse";
import { runCli } from "../support/run-cli";
import { tempVault } from "../support/temp-vault";
import { CONTEXT_TOKENS, startLlamaServer } from "./llama-server";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const MODEL = process.env.RAZOR_REAL_MODEL || DEFAULT_EMBEDDED_MODEL.name;
const CONCEPTS = [
  ["Entity", "enzyme"],
  ["Domain", "thermodynamics"],
  ["Issue", "the measurement problem"],
  ["Theory", "plate tectonics"],
  ["Mechanism", "natural selection"],
].slice(0, process.env.CI ? 1 : undefined);

let server;
const firstOutcomes: string[] = [];

beforeAll(async () => {
  server = await startLlamaServer(await ensureWeights(MODEL, () => {}));
});

afterAll(async () => {
  await server?.close();
  const valid = firstOutcomes.filter((outcome) => outcome === "valid").length;
  console.log(`${MODEL}: the first reply was valid in ${valid} of ${firstOutcomes.length} tasks.`);
});

// A model this small proves the plumbing, not the prose.
test.each(CONCEPTS)("llama.cpp writes a Draft %s, and undo takes it back", async (type, phrase) => {
  const vault = tempVault({ "Inbox/Mine.md": "\uFEFFA note of my own.\r\n" });
  const before = vault.picture();
  const profile = ["--base-url", server.baseUrl, "--model", MODEL];
  const create = ["create", phrase, "--type", type, "--context-tokens", String(CONTEXT_TOKENS)];
  const { code, json, stderr } = await runCli(vault, [...create, ...profile, "--yes", "--json"]);

  for (const { taskId } of json.tasks) {
    const [{ trace }] = (await runCli(vault, ["history", taskId, "--json"])).json.details;
    const firstCall = trace.find((event) => event.type === "agent_report");
    if (firstCall) firstOutcomes.push(firstCall.payload.outcome);
  }
  expect(code, stderr).toBe(0);
  expect(json.notes).toMatchObject([{ nodeType: type, nodeState: "Draft" }]);
  const text = vault.read(json.notes[0].path);
  console.log(text);
  expect(parseBody(type, text).missing).toEqual([]);

  expect((await runCli(vault, ["undo", "--all"])).code).toBe(0);
  expect(vault.picture()).toEqual(before);
});
