import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { profileForAddress } from "../../src/core/models/presets";
import { parseBody } from "../../src/core/notes/parse";
import { Authoring } from "../../src/features/authoring/authoring";
import { ensureWeights } from "../../src/hosts/cli/embedded/weights.mts";
import { openRazor } from "../support/open-razor";
import { hasBrowser } from "../support/plugin";
import { runBuiltCli } from "../support/run-cli";
import { tempVault } from "../support/temp-vault";
import { openSidebar } from "../workbench/sidebar-harness";
import { CONTEXT_TOKENS, startLlamaServer } from "./llama-server";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const MODEL = process.env.RAZOR_REAL_MODEL || "HuggingFaceTB/SmolLM2-135M-Instruct";
const CONCEPTS = [
  ["Entity", "enzyme"],
  ["Domain", "thermodynamics"],
  ["Issue", "the measurement problem"],
  ["Theory", "plate tectonics"],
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

async function countFirstReplies(vault) {
  for (const stored of Object.values(vault.stored("data/history/"))) {
    const firstCall = JSON.parse(stored as string).trace?.find(
      ({ type }) => type === "agent_report",
    );
    if (firstCall) firstOutcomes.push(firstCall.payload.outcome);
  }
}

// A model this small proves the plumbing, not the prose.
test.each(CONCEPTS)("llama.cpp writes a Draft %s, and undo takes it back", async (type, phrase) => {
  const vault = tempVault({ "Inbox/Mine.md": "\uFEFFA note of my own.\r\n" });
  const before = vault.picture();
  const profile = ["--base-url", server.baseUrl, "--model", MODEL];
  const create = ["create", phrase, "--type", type, "--context-tokens", String(CONTEXT_TOKENS)];
  const { code, json, stderr } = await runBuiltCli(vault, [
    ...create,
    ...profile,
    "--yes",
    "--json",
  ]);

  await countFirstReplies(vault);
  expect(code, stderr).toBe(0);
  expect(json.notes).toMatchObject([{ nodeType: type, nodeState: "Draft" }]);
  const text = vault.read(json.notes[0].path);
  console.log(text);
  expect(parseBody(type, text).missing).toEqual([]);

  expect((await runBuiltCli(vault, ["undo", "--all"])).code).toBe(0);
  expect(vault.picture()).toEqual(before);
});

test("llama.cpp names a phrase and gives it a type", async () => {
  const profile = {
    ...profileForAddress({ baseUrl: server.baseUrl, modelName: MODEL }),
    contextTokens: CONTEXT_TOKENS,
  };
  const razor = await openRazor(tempVault(), { forcedProfile: () => profile });
  const job = razor.get(Authoring).identify("enzyme");
  expect(await razor.log.settle(await razor.jobs.start(job))).toMatchObject([
    { taskType: "Normalization", status: "Completed" },
  ]);
});

test.runIf(hasBrowser && !process.env.CI)(
  "the plugin's sidebar writes a Draft Mechanism",
  async () => {
    const vault = tempVault();
    await runBuiltCli(vault, [
      "provider",
      "add",
      "llama-cpp",
      "--base-url",
      server.baseUrl,
      "--model",
      MODEL,
    ]);
    const ui = await openSidebar({ vault, provider: false });
    await ui.sidebar.getByRole("combobox", { name: "Type" }).selectOption("Mechanism");
    await ui.input.fill("Natural selection");
    await ui.confirm();
    await ui.button("Undo Natural selection").waitFor({ timeout: 500_000 });

    await countFirstReplies(vault);
    const text = vault.read("Concepts/Mechanisms/Natural selection.md");
    console.log(text);
    expect(parseBody("Mechanism", text).missing).toEqual([]);
    await ui.button("Undo Natural selection").click();
    await expect.poll(vault.picture).toEqual({});
  },
);
