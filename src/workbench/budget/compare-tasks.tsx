import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import type { Comparison } from "../../core/expression/compare";
import { comparisonTables } from "../../core/words/report-tables";
import { Field } from "../dialogs/fields";
import { useLoaded } from "../hooks";
import { FixableProblem } from "../sidebar/problem-fix";
import { useWorkbench, type Workbench } from "../workbench";
import { FigureTable } from "./figure-table";

const OFFERED = 100;

/** Ids and names, newest first. A group is offered groups, and a task tasks. */
async function othersLike(id: string, { razor, words }: Workbench): Promise<[string, string][]> {
  const isGroup = (await razor.log.findGroup(id)) !== null;
  const others = new Map<string, string>();
  for await (const task of razor.log.finished()) {
    const otherId = (isGroup ? task.parentTaskId : null) ?? task.taskId;
    const when = new Date(task.createdAt).toLocaleString(words.language, {
      dateStyle: "short",
      timeStyle: "short",
    });
    if (otherId !== id && !others.has(otherId))
      others.set(otherId, `${task.label} · ${words.task(task)} · ${when}`);
    if (others.size === OFFERED) break;
  }
  return [...others];
}

export function CompareTasks({ id, label }: Readonly<{ id: string; label: string }>): VNode {
  const workbench = useWorkbench();
  const { report: say } = workbench.words.budget;
  const others = useLoaded(() => othersLike(id, workbench), [id]);
  const chosen = useSignal<string | null>(null);
  const otherId = chosen.value ?? others.value?.[0]?.[0];
  const compared = useLoaded(
    () => (otherId ? workbench.razor.reports.compare(id, otherId) : null),
    [otherId],
  );
  if (others.value?.length === 0) return <div>{say.noOther}</div>;
  return (
    <div class="razor-form razor-stack">
      <div>A: {label}</div>
      <Field name={`B: ${say.compareWith}`}>
        <select
          class="dropdown"
          value={otherId}
          onChange={({ currentTarget }) => (chosen.value = currentTarget.value)}
        >
          {others.value?.map(([each, name]) => (
            <option key={each} value={each}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <FixableProblem problem={others.problem ?? compared.problem} />
      {compared.value && <Differences comparison={compared.value} />}
    </div>
  );
}

function Differences({ comparison }: Readonly<{ comparison: Comparison }>): VNode {
  const { report: say } = useWorkbench().words.budget;
  const { first_divergence: parting } = comparison;
  const tables = comparisonTables(comparison, say);
  return (
    <>
      {parting && <div>{say.diverges(parting.position + 1, parting.a, parting.b)}</div>}
      {!parting && tables.length === 0 && <div>{say.same}</div>}
      {tables.map((table) => (
        <FigureTable key={table[0]?.[0]} table={table} />
      ))}
    </>
  );
}
