import { expect, test } from "vitest";
import { profileForAddress } from "../../src/core/models/presets";
import { Authoring } from "../../src/features/authoring/authoring";
import { ensureWeights } from "../../src/hosts/cli/embedded/weights.mts";
import { openRazor } from "../support/open-razor";
import { tempVault } from "../support/temp-vault";
import { CONTEXT_TOKENS, startLlamaServer } from "./llama-server";

const MODEL = process.env.RAZOR_REAL_MODEL || "HuggingFaceTB/SmolLM2-135M-Instruct";
const HISTORY = 20;
const CONCEPTS =
  "enzyme,glacier,transistor,neuron,comet,violin,magnet,volcano,antibody,turbine,coral,telescope".split(
    ",",
  );

// Some minutes of a model's time, which CI does not have.
test.skipIf(process.env.CI)(
  "after 20 tasks, the median prediction is within 25%",
  { timeout: 3_600_000 },
  async ({ onTestFinished }) => {
    const server = await startLlamaServer(await ensureWeights(MODEL, () => {}));
    onTestFinished(() => server.close());
    const profile = {
      ...profileForAddress({ baseUrl: server.baseUrl, modelName: MODEL }),
      contextTokens: CONTEXT_TOKENS,
    };
    const razor = await openRazor(tempVault(), { forcedProfile: () => profile });

    const errors: number[] = [];
    for (const name of CONCEPTS) {
      const job = razor.get(Authoring).createFromPhrases([name], { name });
      for (const { taskId } of await razor.log.settle(await razor.jobs.start(job))) {
        const { delta_tokens, actual_tokens } = (await razor.reports.explain(taskId)).cost;
        errors.push(Math.abs(delta_tokens) / actual_tokens);
      }
    }
    const [first, later] = [errors.slice(0, 3), errors.slice(HISTORY).sort((a, b) => a - b)];
    const median = later[later.length >> 1];
    console.log(MODEL, { first, later, median });
    expect(later.length).toBeGreaterThanOrEqual(10);
    expect(median).toBeLessThan(0.25);
  },
);
