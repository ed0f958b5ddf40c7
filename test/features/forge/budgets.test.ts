import fc from "fast-check";
import { expect, test } from "vitest";
import { audit } from "../../../src/features/forge/audit/audit";
import { draftSchema } from "../../../src/features/forge/contract";
import { worstCase } from "../../../src/features/forge/graph";
import { fitIn, sizedFor } from "../../../src/features/forge/sizing";
import { SHIPPED } from "../../../src/features/forge/workflow-library";
import { blueprint, designer } from "./designer";
import { example } from "./drafts";
import { blockIn, SAVED, setUp } from "./forge-harness";

const prose = (sentences: number) => "The Moon raises tides. ".repeat(sentences);

const setUpWide = (files, contextTokens = 128_000) =>
  setUp(designer(blueprint("One sentence")), files, { contextTokens });

test("a forged workflow holds the longest note beside its samples, in any script", async () => {
  const papers = {
    "Papers/Short.md": prose(2),
    "Papers/Long.md": prose(3_000),
    "Papers/长.md": "月球引起潮汐。".repeat(4_000),
  };
  const { forge, design, reasonsFor } = await setUpWide({ ...papers, "Book.md": prose(9_000) });
  const { audit_report } = await design(undefined, { samples: ["Papers/Short.md"] });
  const saved = await forge.library.find(SAVED);
  expect(audit_report.warnings).toEqual([]);
  expect((await forge.fit(saved, [...Object.keys(papers), "Book.md"])).overBudget).toEqual([
    "Book.md",
  ]);
  expect(await reasonsFor(saved, Object.keys(papers))).toEqual(["end", "end", "end"]);
});

test("a limit in the job holds, and the saved workflow says how many notes it leaves out", async () => {
  const { vault, design } = await setUpWide({ "Long.md": prose(3_000) });
  const { current_workflow } = await design("Summarise; at most 15,000 tokens a note");
  expect(current_workflow.budgets.tokens).toBe(15_000);
  expect(vault.read(SAVED)).toContain("1 note of yours may be too long");
});

test("a note that the model cannot read is told apart, before the run and after", async () => {
  const { forge, reasonsFor } = await setUpWide({ "Long.md": prose(2_000) }, 8_192);
  const summary = await forge.library.find("summary");
  expect(await forge.fit(summary, ["Long.md", "Tides.md"])).toMatchObject({
    overBudget: [],
    overContext: ["Long.md"],
  });
  expect((await forge.fit(summary, ["Long.md"], { selection: prose(1) })).overContext).toEqual([]);
  expect(await reasonsFor(summary, ["Long.md"])).toEqual(["context-size"]);
});

test("the notes that it writes to rehearse on are like the real ones, and as long", async () => {
  const { server, design } = await setUpWide({ "Papers/A.md": prose(150) });
  await design(undefined, { samples: ["Papers/A.md"] });
  const { prompt } = server.requests.find(({ schemaName }) => schemaName === "forgeCases");
  expect(blockIn(prompt, "start of a real note")).toContain("The Moon raises tides.");
  expect(Number(/- text \(string, up to (\d+) words/.exec(prompt)[1])).toBeGreaterThan(450);
});

test("a sized workflow fits its note and passes the audit, and a limit that can be kept is", () => {
  const drafts = [example(), ...Object.values(SHIPPED)].map((value) => draftSchema.parse(value));
  const anyNote = fc
    .tuple(fc.nat(200_000), fc.double({ min: 1, max: 3.6, noNaN: true }))
    .map(([tokens, bytes]) => ({ tokens, bytes: Math.floor(tokens * bytes) }));
  const anyLimit = fc.integer({ min: 10_000, max: 1_000_000 });
  fc.assert(
    fc.property(fc.constantFrom(...drafts), anyNote, anyLimit, (draft, note, limit) => {
      const sized = sizedFor(draft, note);
      expect(fitIn(sized, () => Infinity)(note)).toBe("fits");
      expect(sizedFor(draft, note, sized.budgets.tokens)).toEqual(sized);
      const raised = sizedFor(draft, note, draft.budgets.tokens + limit);
      for (const [id, { tokens }] of Object.entries(draft.budgets.nodes))
        expect(raised.budgets.nodes[id].tokens).toBeGreaterThanOrEqual(tokens);
      const limited = sizedFor(draft, note, limit);
      expect(worstCase(limited).tokens).toBeLessThanOrEqual(limit);
      for (const one of [sized, limited])
        expect(audit(one, { weightOf: () => 1 }, "en").required_fixes).toEqual([]);
    }),
  );
});
