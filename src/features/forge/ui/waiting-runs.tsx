import type { VNode } from "preact";
import { isHeld, isStuck } from "../../../core/queue/task";
import { useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { Section } from "../../../workbench/sidebar/parts";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { TaskRow } from "../../../workbench/sidebar/task-row";
import { sidebarWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { WORKFLOW_RUN } from "../step-models";
import { forgeWords } from "../words";

const GATHER_MS = 150;

/** The runs that have not ended, beside the buttons that start them. Those that wait for the user come first. */
export function WaitingRuns(): VNode | null {
  const { razor, words } = useWorkbench();
  const { value: queue } = useLoaded(
    () => Promise.resolve(razor.queue.view()),
    [],
    ["queue"],
    GATHER_MS,
  );
  const runs = (queue?.tasks ?? [])
    .filter(({ taskType }) => taskType === WORKFLOW_RUN)
    .sort((a, b) => Number(isHeld(b)) - Number(isHeld(a)));
  if (runs.length === 0) return null;
  const { ui: say } = forgeWords(words);
  return (
    <Section title={say.waiting}>
      <FixableProblem problem={runs.find(isStuck)?.reason ?? null} />
      <Paged items={runs} first={5}>
        {(task) => (
          <TaskRow
            key={task.taskId}
            task={task}
            waitsFor={
              queue?.pause && task.status === "Waiting"
                ? sidebarWords(words).queue.waits.pause
                : undefined
            }
          />
        )}
      </Paged>
    </Section>
  );
}
