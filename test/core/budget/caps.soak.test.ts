import fc from "fast-check";
import { expect, test } from "vitest";
import { draft } from "../queue/harness";
import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";
import { DEAR } from "./harness";

test("under any concurrency, faults and restarts, spending stays under the cap and equals the servers' reports", async () => {
  const replies = fc.array(fc.constantFrom("short", "longest", "invalid", "busy"), {
    minLength: 5,
    maxLength: 20,
  });
  const plan = fc.record({
    replies,
    cap: fc.integer({ min: 4_000, max: 60_000 }),
    unit: fc.constantFrom("tokens", "usd"),
    concurrency: fc.integer({ min: 1, max: 6 }),
    restartsAt: fc.uniqueArray(fc.integer({ min: 1, max: 8 }), { maxLength: 2 }),
  });
  let pauses = 0;
  await fc.assert(
    fc.asyncProperty(plan, async ({ replies, cap, unit, concurrency, restartsAt }) => {
      const vault = tempVault();
      const billed = { tokens: 0, usd: 0 };
      let restart = () => {};
      const server = await testServer({
        handler({ prompt, body }) {
          const count = server.requests.length;
          const kind = replies[count % replies.length];
          if (kind === "busy") return { status: 429, headers: { "retry-after": "0" } };
          const limit = Number(body.max_tokens ?? body.max_completion_tokens);
          const [input, output] =
            kind === "longest" ? [Buffer.byteLength(prompt), limit] : [400, 40];
          billed.tokens += input + output;
          billed.usd += (input * DEAR.input + output * DEAR.output) / 1e6;
          if (restartsAt.includes(count)) restart();
          return {
            usage: { input, output },
            delayMs: count % 4,
            ...(kind === "invalid" && { text: "no" }),
          };
        },
      });
      const open = () =>
        openRazor(vault, {
          concurrency,
          forcedProfile: () => server.profile("openai", { prices: DEAR }),
        });
      let razor = await open();
      const limit = unit === "usd" ? cap / 700 : cap;
      await razor.spending.setCap("day", { [unit]: limit });
      await razor.queue.submit(["A", "B", "C", "D", "E"].map(draft));
      for (;;) {
        let closing;
        const dying = razor;
        restart = () => void (closing = dying.close());
        await razor.queue.until(() => true);
        if (!closing) break;
        await closing;
        razor = await open();
        await razor.queue.resumeAll();
      }
      const { today } = await razor.spending.status();
      expect(billed[unit]).toBeLessThanOrEqual(limit + 1e-9);
      expect(today[unit]).toBeLessThanOrEqual(limit);
      if (today.unknownCalls === 0) expect(today[unit]).toBeCloseTo(billed[unit], 6);
      else expect(today[unit]).toBeGreaterThan(billed[unit] - 1e-6);
      if (razor.queue.view().tasks.some(({ reason }) => reason?.code === "budget-exceeded"))
        pauses++;
      await razor.close();
    }),
    { numRuns: 20 },
  );
  expect(pauses).toBeGreaterThan(5);
});
