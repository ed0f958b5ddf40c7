import * as z from "zod";
import { hunksOf } from "../../../core/changes/review";
import { checkWith, objectOf } from "../../../core/models/reply-schema";
import { ProblemError } from "../../../core/ports/problem";
import { audit, type AuditReport } from "../audit/audit";
import type { WorkflowDraft } from "../contract";
import type { Bench, ForgeAction } from "./bench";
import { blueprintForm, blueprintSchema, draftFrom, outlineOf, type Blueprint } from "./blueprint";
import { withLatestVersion, type ForgeState, type Requirements, type Version } from "./state";

const RULES_SHOWN = 8;
const NEW_STRATEGY =
  "Small fixes have stopped helping. Change the strategy: other steps, in another order.";

export function requirementsOf({ user_requirements }: ForgeState): Requirements {
  if (user_requirements) return user_requirements;
  throw new ProblemError({ code: "unexpected", detail: "The forge has no requirements" });
}

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

async function briefOf({ parts, state }: Bench): Promise<Record<string, string>> {
  const { deliverable, tools, tokens, safety, success_criteria } = requirementsOf(state);
  const rules = (await parts.designRules.all()).slice(0, RULES_SHOWN);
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

const drafted = ({ parts, state }: Bench, blueprint: Blueprint): WorkflowDraft =>
  draftFrom(blueprint, requirementsOf(state).tokens, parts.secondsPerTurn());

async function auditOf({ parts, state }: Bench, draft: WorkflowDraft | null): Promise<AuditReport> {
  const context = {
    weightOf: parts.weightOf,
    allowed: requirementsOf(state),
    designRules: await parts.designRules.all(),
  };
  return audit(draft, context, parts.settings().language);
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
  approach: Version["approach"],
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
    prompt: "forgeDesign",
    step: "variants",
    data: {
      ...(await briefOf(bench)),
      "why it was rejected": rejection
        ? bullets([rejection.reason, ...rejection.required_fixes])
        : "",
      task: `Design two or three variants that differ in their steps, and choose the best. ${progress.forced === "due" ? NEW_STRATEGY : ""}`,
    },
    notes: state.failure_cases.length > 0 ? state.samples : [],
    schema: objectOf({
      variants: {
        type: "array",
        minItems: 2,
        maxItems: 3,
        items: blueprintForm(requirementsOf(state).tools),
      },
      best: { type: "integer", description: "Its number, from 1." },
    }),
    check: checkWith(z.object({ variants: z.array(blueprintSchema).min(2).max(3), best: z.int() })),
    maxOutputTokens: 5_000,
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

const APPROACHES = ["minimal_fix", "new_strategy"] as const;

/** Step F. */
export const revise: ForgeAction = async (bench) => {
  const { state } = bench;
  const failures = state.failure_cases.filter(({ version }) => version === state.versions.length);
  const fixes = state.wdr_updates.filter(({ evidence }) =>
    evidence.some(({ fingerprints }) =>
      failures.some(({ fingerprint }) => fingerprints.includes(fingerprint)),
    ),
  );
  const { approach, workflow } = await bench.ask({
    prompt: "forgeDesign",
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
    schema: objectOf({
      approach: { type: "string", enum: [...APPROACHES] },
      workflow: blueprintForm(requirementsOf(state).tools),
    }),
    check: checkWith(z.object({ approach: z.enum(APPROACHES), workflow: blueprintSchema })),
    maxOutputTokens: 3_000,
  });
  return withVersion(state, drafted(bench, workflow), approach, workflow.rationale);
};
