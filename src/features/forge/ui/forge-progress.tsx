import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import { isStuck } from "../../../core/queue/task";
import { FigureTable } from "../../../workbench/budget/figure-table";
import { askFirst } from "../../../workbench/confirmation";
import { Callout, NoteLink } from "../../../workbench/controls";
import { useLoaded } from "../../../workbench/hooks";
import { Bar, Section } from "../../../workbench/sidebar/parts";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { TaskRow } from "../../../workbench/sidebar/task-row";
import { useWorkbench } from "../../../workbench/workbench";
import { Forge } from "../forge";
import { FORGE } from "../loop/bench";
import { versionTable } from "../loop/package-note";
import { FORGE_STEPS, type ForgeState } from "../loop/state";
import { failureText, forgeWords } from "../words";
import { WorkflowPicture } from "./workflow-picture";

const GATHER_MS = 150;

/** The current step, the spending, the findings and the workflow. */
export function ForgeProgress(): VNode | null {
  const { razor, words } = useWorkbench();
  const say = forgeWords(words);
  const { value } = useLoaded(() => razor.get(Forge).latest(), [], ["queue", "forge"], GATHER_MS);
  if (!value) return null;
  const { state, task, label, isCancelled } = value;
  const cancelled = isCancelled && <Callout tone="warning">{say.cancelled}</Callout>;
  if (!state)
    return (
      <Section title={say.ui.latest}>
        <div class="razor-stack">
          <div class="razor-clip">{label}</div>
          {cancelled}
        </div>
      </Section>
    );
  const { stop_reason: stop, package_path: path, current_workflow: draft } = state;
  return (
    <Section title={say.ui.latest}>
      <div class="razor-stack razor-forge">
        {task ? (
          <ul class="razor-items">
            <TaskRow task={task} />
          </ul>
        ) : (
          <div class="razor-clip" title={state.request}>
            {state.request}
          </div>
        )}
        {task && isStuck(task) && <FixableProblem problem={task.reason} />}
        {task && (
          <ol class="razor-items razor-muted razor-forge-steps">
            {FORGE_STEPS.map((step) => (
              <li key={step} aria-current={step === state.step ? "step" : undefined}>
                {words.task({ taskType: FORGE, action: `forge-${step}` })}
              </li>
            ))}
          </ol>
        )}
        <div>
          <Bar share={Math.min(1, state.spent_tokens / state.limits.tokens)} />
          <div class="razor-muted">{say.progress(state)}</div>
        </div>
        {cancelled}
        {stop && !task && !isCancelled && (
          <Callout tone={stop === "success" ? "info" : "warning"}>
            {path ? say.package.stops[stop] : say.nothingMade}{" "}
            {path && <NoteLink path={path}>{say.ui.open}</NoteLink>}
          </Callout>
        )}
        {draft && <WorkflowPicture draft={draft} />}
        {state.versions.length > 0 && <FigureTable table={versionTable(state, words.language)} />}
        <Faults state={state} />
      </div>
    </Section>
  );
}

function Faults({ state }: Readonly<{ state: ForgeState }>): VNode {
  const workbench = useWorkbench();
  const { ui: say } = forgeWords(workbench.words);
  const failures = new Map(state.failure_cases.map((failure) => [failure.fingerprint, failure]));
  const replay = (fingerprint: string): void => {
    const job = workbench.razor.get(Forge).replay(state, fingerprint);
    askFirst(workbench, { title: say.replay, job, yes: say.replay });
  };
  return (
    <ul class="razor-selectable razor-findings">
      {state.audit_report?.required_fixes.map((fix) => (
        <li key={fix}>{fix}</li>
      ))}
      {[...failures].map(([fingerprint, failure]) => (
        <li key={fingerprint}>
          {say.failedOn(failure.version, noteNameOf(failure.input.path))}{" "}
          {failureText(failure, workbench.words.language)}{" "}
          <button type="button" class="razor-link" onClick={() => replay(fingerprint)}>
            {say.replay}
          </button>
        </li>
      ))}
    </ul>
  );
}
