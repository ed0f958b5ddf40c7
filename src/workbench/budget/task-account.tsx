import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { eventAt, type Explanation } from "../../core/expression/explanation";
import { costTable } from "../../core/words/report-tables";
import { attempt } from "../attempt";
import { IconButton } from "../controls";
import { useLoaded, type Loaded } from "../hooks";
import { FixableProblem } from "../sidebar/problem-fix";
import { useWorkbench } from "../workbench";
import { CompareTasks } from "./compare-tasks";
import { FigureTable } from "./figure-table";

const LEVELS = [0, 1, 2] as const;

/** `id` is a task's or a group's. It is explained again when `version` changes. */
type Subject = Readonly<{ id: string; version?: unknown }>;

function useExplanation({ id, version }: Subject): Loaded<Explanation> {
  const { razor } = useWorkbench();
  return useLoaded(() => razor.reports.explain(id), [id, version]);
}

/** Level 0, for a closed row. */
export function KeyDecisions(subject: Subject): VNode | null {
  const { value } = useExplanation(subject);
  const text = value?.summary.level_0.map((item) => item.text).join(" ");
  return text ? <div class="razor-muted razor-key-decisions">{text}</div> : null;
}

/** What a task or group did and cost, from its trace. Each line opens to its event. */
export function TaskAccount({
  label,
  ...subject
}: Subject & Readonly<{ label: string }>): VNode | null {
  const workbench = useWorkbench();
  const { razor, shell, words } = workbench;
  const { report: say } = words.budget;
  const level = useSignal<(typeof LEVELS)[number]>(1);
  const { value, problem } = useExplanation(subject);
  if (!value) return <FixableProblem problem={problem} />;
  const { task_id: id, narrative, summary, trace, cost } = value;
  const exportIt = async (): Promise<void> =>
    shell.notify(say.exported(shell.dataPath((await razor.reports.export(id)).path)));
  const compareIt = (): void =>
    shell.openDialog({ title: label, content: () => <CompareTasks id={id} label={label} /> });
  return (
    <div class="razor-account razor-stack">
      <div>{narrative.text}</div>
      <div class="razor-row">
        <select
          class="dropdown razor-select"
          aria-label={say.depth}
          value={level.value}
          onChange={({ currentTarget }) => (level.value = LEVELS[currentTarget.selectedIndex] ?? 1)}
        >
          {LEVELS.map((each) => (
            <option key={each} value={each}>
              {say.levels[each]}
            </option>
          ))}
        </select>
        <span class="razor-grow" />
        <IconButton
          icon="download"
          label={say.export}
          onPress={() => attempt(workbench, exportIt)}
        />
        <IconButton icon="git-compare" label={say.compare} onPress={compareIt} />
      </div>
      <ol class="razor-items razor-events">
        {summary[`level_${level.value}`].map(({ text, evidence }) => (
          <li key={evidence.event_id}>
            <details>
              <summary>{text}</summary>
              <pre class="razor-selectable">{`${evidence.trace_offset}\n${JSON.stringify(eventAt(trace, evidence), null, 1)}`}</pre>
            </details>
          </li>
        ))}
      </ol>
      {cost.evidence_events.length > 0 && <FigureTable table={costTable(cost, say)} />}
      {cost.unknown_calls > 0 && (
        <div class="razor-muted">
          {say.charged(cost.unknown_calls, { tokens: cost.charged_tokens, usd: cost.charged_usd })}
        </div>
      )}
    </div>
  );
}
