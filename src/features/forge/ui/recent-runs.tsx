import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import type { Razor } from "../../../core/engine/razor";
import type { TaskRecord } from "../../../core/queue/task";
import { Field } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded } from "../../../workbench/hooks";
import { Fold, Section } from "../../../workbench/sidebar/parts";
import { useWorkbench } from "../../../workbench/workbench";
import { Forge } from "../forge";
import type { RunReport } from "../run/run-task";
import { WORKFLOW_RUN } from "../step-models";
import { forgeWords } from "../words";

const TASKS_READ = 40;
const GATHER_MS = 300;

async function recentRuns(razor: Razor): Promise<[TaskRecord, RunReport][]> {
  const runs: [TaskRecord, RunReport][] = [];
  let read = 0;
  for await (const task of razor.log.finished()) {
    const report = task.taskType === WORKFLOW_RUN && (await razor.get(Forge).reportOf(task.taskId));
    if (report) runs.push([task, report]);
    if (++read === TASKS_READ) break;
  }
  return runs;
}

/** How each run ended and what its steps said. */
export function RecentRuns(): VNode | null {
  const { razor, shell, words } = useWorkbench();
  const say = forgeWords(words);
  const { value: runs } = useLoaded(() => recentRuns(razor), [], ["queue"], GATHER_MS);
  if (!runs?.length) return null;
  const answer = (run: RunReport): void =>
    shell.openDialog({
      title: run.request.workflow.name,
      content: (close) => <AnswerForm run={run} close={close} />,
    });
  return (
    <Section title={say.ui.runs}>
      <ul class="razor-items">
        {runs.map(([{ taskId, label }, run]) => (
          <Fold
            key={taskId}
            head={
              <span class="razor-grow">
                <span class="razor-clip">{say.ui.ended(label, say.outcomes[run.outcome])}</span>
                <span class="razor-clip razor-muted">{run.request.workflow.name}</span>
              </span>
            }
            aside={
              run.question && (
                <button type="button" class="razor-small" onClick={() => answer(run)}>
                  {say.ui.answer}
                </button>
              )
            }
          >
            <div>{run.question || say.reasons[run.reason]}</div>
            <div class="razor-muted">{say.used(run.path, run.tokens)}</div>
            <dl class="razor-selectable razor-outputs">
              {Object.entries(run.outputs).flatMap(([field, value]) => [
                <dt>{field}</dt>,
                <dd>{[value].flat().join("\n")}</dd>,
              ])}
            </dl>
          </Fold>
        ))}
      </ul>
    </Section>
  );
}

function AnswerForm({ run, close }: Readonly<{ run: RunReport; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const typed = useSignal("");
  return (
    <JobForm
      plan={() => razor.get(Forge).answer(run, typed.value.trim() || "…")}
      inputs={[typed.value]}
      isComplete={typed.value.trim() !== ""}
      confirm={forgeWords(words).ui.run}
      close={close}
    >
      <Field name={run.question}>
        <input
          type="text"
          data-autofocus
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
      </Field>
    </JobForm>
  );
}
