import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { profileForAddress } from "../../src/core/models/presets";
import { wireSchema } from "../../src/core/models/wire-schema";
import { BUILT_IN_TYPES } from "../../src/core/notes/node-types";
import { Authoring } from "../../src/features/authoring/authoring";
import { ensureWeights } from "../../src/hosts/cli/embedded/weights.mts";
import { bodySchema, parseBody } from "../support/built-in-types";
import { openRazor } from "../support/open-razor";
import { pictureOf } from "../support/picture";
import { hasBrowser } from "../support/plugin";
import { runBuiltCli } from "../support/run-cli";
import { tempVault } from "../support/temp-vault";
import { openSidebar } from "../workbench/sidebar-harness";
import { CONTEXT_TOKENS, startLlamaServer } from "./llama-server";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const MODEL = process.env.RAZOR_REAL_MODEL || "HuggingFaceTB/SmolLM2-135M-Instruct";
/** The default model runs on for many minutes when it composes a body. */
const COMPOSES = Boolean(process.env.RAZOR_REAL_MODEL);
const CONCEPTS = [
  ["Entity", "enzyme"],
  ["Domain", "thermodynamics"],
  ["Issue", "the measurement problem"],
  ["Theory", "plate tectonics"],
].slice(0, process.env.CI ? 1 : undefined);

const EXAMPLE = pictureOf(join(import.meta.dirname, "../../examples/vault"));
const SOURCE = "Sources/How heat travels.md";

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

async function create(vault, ...args: string[]) {
  const profile = ["--base-url", server.baseUrl, "--model", MODEL];
  const room = ["--context-tokens", String(CONTEXT_TOKENS)];
  const run = await runBuiltCli(vault, ["create", ...args, ...profile, ...room, "--yes", "--json"]);
  await countFirstReplies(vault);
  return run;
}

test.each(BUILT_IN_TYPES)(
  "llama.cpp takes the schema of a %s, with its backstops",
  async (type) => {
    const schema = wireSchema(bodySchema(type), true);
    const response = await fetch(`${server.baseUrl}/chat/completions`, {
      method: "POST",
      body: JSON.stringify({
        messages: [{ role: "user", content: "Describe entropy." }],
        max_tokens: 2,
        response_format: { type: "json_schema", json_schema: { name: "body", schema } },
      }),
    });
    expect(await response.json()).toMatchObject({ choices: [{ finish_reason: "length" }] });
  },
);

// A small model proves the plumbing, not the prose. It may well loop in every try.
test.runIf(COMPOSES).each(CONCEPTS)(
  "llama.cpp writes a whole %s or none, and undo takes it back",
  async (type, phrase) => {
    const vault = tempVault({ "Inbox/Mine.md": "\uFEFFA note of my own.\r\n" });
    const before = vault.picture();
    const { code, json, stderr } = await create(vault, phrase, "--type", type);

    if (code === 0) {
      const text = vault.read(json.notes[0].path);
      console.log(text);
      expect(parseBody(type, text).missing).toEqual([]);
    } else {
      expect(json.tasks.at(-1).reason.code, stderr).toBeOneOf(["invalid-reply", "reply-cut-short"]);
      expect(json.notes.filter(({ nodeState }) => nodeState !== "Stub")).toEqual([]);
    }
    await runBuiltCli(vault, ["undo", "--all"]);
    expect(vault.picture()).toEqual(before);
  },
);

test("llama.cpp chooses a source's sentences for a Draft", async () => {
  const vault = tempVault(EXAMPLE);
  const from = ["--from", SOURCE, "--excerpts-only"];
  const { code, json, stderr } = await create(vault, "Convection", "--type", "Mechanism", ...from);
  expect(code, stderr).toBe(0);
  expect(json.notes).toMatchObject([{ nodeState: "Draft" }]);
  expect(vault.read(json.notes[0].path)).toMatch(/^Convection is the .*\[\^1\]$/m);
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

test.runIf(hasBrowser && COMPOSES)("the plugin's sidebar writes a Draft Mechanism", async () => {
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
});
