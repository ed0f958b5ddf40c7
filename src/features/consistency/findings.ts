import { problemOf } from "../../core/ports/problem";
import { stopsCalls } from "../../core/queue/task";
import type { TaskContext } from "../../core/queue/task-handler";
import { sourceTokens, subjectTokens, type Judgement, type Subject } from "./judge";
import { CONSISTENCY_CHECK, type ConsistencyParts } from "./parts";
import {
  CHECK_IDS,
  resultOf,
  verdictOf,
  type ConsistencyReport,
  type Origin,
  type Warning,
} from "./report";
import type { Gap, Source } from "./sources";

type Material = Readonly<{ sources: readonly Source[]; gaps: readonly Gap[] }>;

/** No note is ever cut: one that the model's context has no room for is left out, with a warning. */
export function withinContext(
  { profileFor }: ConsistencyParts,
  subject: Subject,
  material: Material,
): Material {
  let room = profileFor(CONSISTENCY_CHECK).contextTokens - subjectTokens(subject);
  const sources: Source[] = [];
  const gaps = [...material.gaps];
  for (const source of material.sources) {
    const tokens = sourceTokens(source);
    if (tokens > room) {
      gaps.push({ check: source.check, warning: { kind: "too-long", path: source.path } });
    } else {
      room -= tokens;
      sources.push(source);
    }
  }
  return { sources, gaps };
}

/** The same warning for each of these checks. Rethrows when the task itself was stopped. */
export function notRun(
  context: TaskContext,
  error: unknown,
  checks: readonly Gap["check"][],
): Gap[] {
  const problem = problemOf(error);
  const isNoFault = problem.code === "paused-by-user" || stopsCalls(problem);
  if (context.signal.aborted || isNoFault) throw error;
  return [...new Set(checks)].map((check) => ({ check, warning: { kind: "not-run", problem } }));
}

function warningsOf({ path }: Source, judgement: Judgement): Warning[] {
  if (judgement.kind === "unconfirmed") return [{ kind: "unconfirmed", path }];
  return judgement.kind === "old-conflict" ? [{ kind: "old-conflict", ...judgement.finding }] : [];
}

/** Code, not the model, turns judgements into results and a verdict. */
export function reportOf(
  { path, summary }: Subject,
  origin: Origin,
  gaps: readonly Gap[],
  judgements: ReadonlyMap<Source, Judgement> = new Map(),
): ConsistencyReport {
  const checks = CHECK_IDS.map((id) => {
    const judged = [...judgements].filter(([source]) => source.check === id);
    const agreeing = judged.flatMap(([source, { kind }]) =>
      kind === "consistent" ? source.path : [],
    );
    const findings = judged.flatMap(([, judgement]) =>
      judgement.kind === "conflict" ? judgement.finding : [],
    );
    const warnings = [
      ...gaps.filter(({ check }) => check === id).map(({ warning }) => warning),
      ...judged.flatMap(([source, judgement]) => warningsOf(source, judgement)),
    ];
    return { id, result: resultOf({ findings, warnings }), agreeing, findings, warnings };
  });
  return { path, origin, summary, checks, verdict: verdictOf(checks) };
}
