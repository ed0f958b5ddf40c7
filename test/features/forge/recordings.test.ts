import { expect, test } from "vitest";
import recordings from "../../fixtures/recordings/forge.json";
import { setUp } from "./forge-harness";

/** Forges the job again, on the model's own replies. Each must be asked for, in its turn. */
async function replayed({ job, sample, notes, replies }) {
  const left = [...replies];
  const core = await setUp(() => ({ value: left.shift().reply }), notes);
  const state = await core.design(job, { samples: [sample] });
  expect(core.server.requests.map(({ schemaName }) => schemaName)).toEqual(
    replies.map(({ kind }) => kind),
  );
  return { ...core, state };
}

test("code finds a model's dead links, and the rule that it draws from them is borne out", async () => {
  const { state, forge } = await replayed(recordings.seeAlso);
  expect(state).toMatchObject({
    stop_reason: "success",
    failure_cases: [{ reason: "dead-link", detail: "[[Mulching]], [[Crop rotation]]" }],
    versions: [{ simulation: { pass_rate: 0 } }, { simulation: { pass_rate: 1 } }],
  });
  expect(await forge.rules()).toMatchObject([
    { rule: expect.stringContaining("needs search_vault"), status: "borne_out" },
  ]);
});

test("a job in Chinese keeps its heading and its limit, and passes at once", async () => {
  const { state, forge } = await replayed(recordings.pitfalls);
  expect(state).toMatchObject({
    stop_reason: "success",
    user_requirements: { sections: ["易错点"] },
    audit_report: { warnings: [] },
    versions: { length: 1 },
  });
  expect(await forge.library.find("添加易错点")).toMatchObject({
    neverPassed: false,
    hasSources: false,
    value: { budgets: { tokens: 20_000 } },
  });
});
