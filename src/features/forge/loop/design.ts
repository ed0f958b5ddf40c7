import * as z from "zod";
import { hunksOf } from "../../../core/changes/review";
import { replyOf } from "../../../core/models/reply-schema";
import { ProblemError } from "../../../core/ports/problem";
import { auditIn, type AuditReport } from "../audit/audit";
import type { WorkflowDraft } from "../contract";
import { designRulesIn } from "../design-rules";
import { PROMPTS } from "../prompts";
import { secondsPerTurn } from "../step-models";
import type { Bench, ForgeAction } from "./bench";
import { blueprintSchema, draftFrom, outlineOf, type Blueprint } from "./blueprint";
import {
  latestFailures,
  withLatestVersion,
  type ForgeState,
  type Requirements,
  type WorkflowVersion,
} from "./state";

export const DESIGN_TOKENS = 5_000;
const RULES_SHOWN = 8;
const NEW_STRATEGY =
  "Small fixes have stopped helping. Change the strategy: other steps, in another order.";

export function requirementsOf({ user_requirements }: ForgeState): Requirements {
  if (user_requirements) return user_requirements;
  throw new ProblemError({ code: "unexpected", detail: "The forge has no requirements" });
}

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

async function briefOf({ razor, state }: Bench): Promise<Record<string, string>> {
  const { deliverable, tools, tokens, safety, success_criteria } = requirementsOf(state);
  const rules = (await designRulesIn(razor)).slice(0, RULES_SHOWN);
  return {
    job: state.request,
    requirements: bullets([
      deliverable,
      ...success_criteria,
      ...safety,
      `Tools: ${tools.join(", ")}`,
      `At most ${tokens} tokens a run, retries included`,
    ]),
    "design rules": bullets([...new Set(rules.map(({ rule }) => rule))]),
    "current workflow": state.current_workflow ? outlineOf(state.current_workflow) : "",
  };
}

const drafted = ({ razor, state }: Bench, blueprint: Blueprint): WorkflowDraft =>
  draftFrom(blueprint, requirementsOf(state).tokens, secondsPerTurn(razor));

async function auditOf({ razor, state }: Bench, draft: WorkflowDraft | null): Promise<AuditReport> {
  const designRules = await designRulesIn(razor);
  return auditIn(razor, draft, { allowed: requirementsOf(state), designRules });
}

const diffOf = (before: WorkflowDraft, after: WorkflowDraft): string =>
  hunksOf({
    path: "",
    before: JSON.stringify(before, null, 2),
    after: JSON.stringify(after, null, 2),
  })
    .flatMap(({ line, removed, added }) => [
      `@@ ${line}`,
      ...removed.map((text) => `-${text}`),
      ...added.map((text) => `+${text}`),
    ])
    .join("\n");

function withVersion(
  state: ForgeState,
  workflow: WorkflowDraft,
  approach: WorkflowVersion["approach"],
  rationale: string,
): Partial<ForgeState> {
  const { versions, current_workflow: previous, progress } = state;
  const diff = previous ? diffOf(previous, workflow) : "";
  const isForced = progress.forced === "due";
  const version = {
    version: versions.length + 1,
    workflow,
    approach: isForced ? "new_strategy" : approach,
    rationale,
    diff,
    audit: null,
    simulation: null,
  } as const;
  return {
    current_workflow: workflow,
    audit_report: null,
    simulation_summary: null,
    versions: [...versions, version],
    progress: isForced ? { ...progress, forced: "done" } : progress,
  };
}

/** Step B. Of its variants, the one with the fewest faults goes on; of equals, the designer's choice. */
export const design: ForgeAction = async (bench) => {
  const { state } = bench;
  const { audit_report: rejection, progress } = state;
  const { variants, best } = await bench.ask({
    prompt: PROMPTS.forgeDesign,
    step: "variants",
    data: {
      ...(await briefOf(bench)),
      "why it was rejected": rejection
        ? bullets([rejection.reason, ...rejection.required_fixes])
        : "",
      task: `Design two or three variants that differ in their steps, and choose the best. ${progress.forced === "due" ? NEW_STRATEGY : ""}`,
    },
    notes: state.failure_cases.length > 0 ? state.samples : [],
    ...replyOf(
      z.object({
        variants: z
          .array(blueprintSchema(requirementsOf(state).tools, (await bench.razor.types.load()).ids))
          .min(2)
          .max(3),
        best: z.int().describe("Its number, from 1."),
      }),
    ),
    maxOutputTokens: DESIGN_TOKENS,
  });
  const rated = [];
  for (const [place, variant] of variants.entries()) {
    const draft = drafted(bench, variant);
    const faults = (await auditOf(bench, draft)).required_fixes.length;
    rated.push({
      draft,
      rationale: variant.rationale,
      demerits: 2 * faults + Number(place !== best - 1),
    });
  }
  const chosen = rated.reduce((a, b) => (b.demerits < a.demerits ? b : a));
  return {
    draft_workflows: rated.map(({ draft }) => draft),
    ...withVersion(state, chosen.draft, "design", chosen.rationale),
  };
};

/** Step C. It calls no model. */
export const auditStep: ForgeAction = async (bench) => {
  const report = await auditOf(bench, bench.state.current_workflow);
  return { audit_report: report, versions: withLatestVersion(bench.state, { audit: report }) };
};

/** Step F. */
export const revise: ForgeAction = async (bench) => {
  const { state } = bench;
  const failures = latestFailures(state);
  const fixes = state.wdr_updates.filter(({ evidence }) =>
    evidence.some(({ fingerprints }) =>
      failures.some(({ fingerprint }) => fingerprints.includes(fingerprint)),
    ),
  );
  const { approach, workflow } = await bench.ask({
    prompt: PROMPTS.forgeDesign,
    step: "revision",
    data: {
      ...(await briefOf(bench)),
      "what failed in rehearsal": bullets([
        ...new Set(failures.map(({ signature, detail }) => `${signature} ${detail}`)),
      ]),
      "recommended fixes": bullets(fixes.map(({ fix }) => fix)),
      task: `Revise the current workflow. ${state.progress.forced === "due" ? NEW_STRATEGY : "Change as little as will cure these failures."}`,
    },
    notes: state.samples,
    ...replyOf(
      z.object({
        approach: z.enum(["minimal_fix", "new_strategy"]),
        workflow: blueprintSchema(
          requirementsOf(state).tools,
          (await bench.razor.types.load()).ids,
        ),
      }),
    ),
    maxOutputTokens: 3_000,
  });
  return withVersion(state, drafted(bench, workflow), approach, workflow.rationale);
};
