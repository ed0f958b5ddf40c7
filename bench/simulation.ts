// Runs the seeded simulation, which checks the product's rules after every step. `--secrecy` runs the one
// of privacy rules and caps.
// npm run bench simulation -- [--seeds 10000] [--from 1] [--first] [--secrecy]
import { parseArgs } from "node:util";
import { simulateSecrecy } from "../test/simulation/secrecy";
import { simulate } from "../test/simulation/simulate";

const { values } = parseArgs({
  options: {
    seeds: { type: "string", default: "10000" },
    from: { type: "string", default: "1" },
    /** Stops at the first breach. */
    first: { type: "boolean" },
    secrecy: { type: "boolean" },
  },
});

const totals = { seeds: 0, steps: 0, deaths: 0, writes: 0, calls: 0, breached: 0 };
for (let seed = Number(values.from); totals.seeds < Number(values.seeds); seed++) {
  const {
    breaches,
    story,
    writes,
    calls = 0,
  } = await (values.secrecy ? simulateSecrecy : simulate)(seed);
  totals.seeds++;
  totals.steps += story.length;
  totals.deaths += story.filter((step) => step === "(died)").length;
  totals.writes += writes;
  totals.calls += calls;
  if (breaches.length === 0) continue;
  totals.breached++;
  console.log(`Seed ${seed}: ${breaches[0]}\n  after ${story.join(", ")}`);
  if (values.first) break;
}
console.log(totals);
process.exit(totals.breached === 0 ? 0 : 1);
