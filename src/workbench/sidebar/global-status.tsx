import type { VNode } from "preact";
import type { VaultStatus } from "../../core/engine/vault-status";
import { NODE_STATES, type NodeState } from "../../core/notes/node-types";
import { BudgetMeter } from "../budget/budget-meter";
import { useLoaded } from "../hooks";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import { Attention } from "./attention";
import { Working, Section } from "./parts";
import { FixableProblem } from "./problem-fix";
import { Providers } from "./provider-health";
import { QueueTally, useQueueView } from "./queue-monitor";
import { RepairPanel, useSendingFault } from "./repair-panel";

/** Every save of a note is a change, and the whole vault is counted for each reload. */
const GATHER_MS = 1_000;

const sum = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);

/** How the models, the queue, the budget and the vault are doing. */
export function GlobalStatus(): VNode {
  const { razor } = useWorkbench();
  const { status: say, tabs } = useWords(sidebarWords);
  const view = useQueueView();
  const fault = useSendingFault().value;
  const { value: vault, problem } = useLoaded(
    () => razor.inspector.status(),
    [],
    ["notes"],
    GATHER_MS,
  );
  return (
    <>
      <RepairPanel fault={fault} />
      <Section title={say.models}>
        <Providers />
      </Section>
      <Section title={tabs.queue}>
        <QueueTally view={view} />
      </Section>
      <BudgetMeter />
      <FixableProblem problem={problem} />
      {!vault && !problem && <Working text={say.reading} />}
      {vault && <NoteChart vault={vault} />}
      {vault && (
        <Section title={say.attention}>
          <Attention vault={vault} tasks={view.tasks} isStopped={fault !== null} />
        </Section>
      )}
    </>
  );
}

/** A table with a bar in it, so that every figure can be read without its colour. */
function NoteChart({ vault: { nodes, notes } }: Readonly<{ vault: VaultStatus }>): VNode {
  const { words } = useWorkbench();
  const { status: say } = useWords(sidebarWords);
  const totals = Object.values(nodes).map((count) => sum(Object.values(count)));
  const longest = Math.max(1, ...totals);
  const swatch = (state: NodeState, share: number): VNode => (
    <span key={state} data-state={state} style={{ "--razor-share": share }} />
  );
  return (
    <Section
      title={say.notes}
      aside={<span class="razor-muted">{say.typed(sum(totals), notes)}</span>}
    >
      <table class="razor-chart">
        <thead>
          <tr>
            <th scope="col" colSpan={2}>
              {say.type}
            </th>
            {NODE_STATES.map((state) => (
              <th key={state} scope="col" data-state={state}>
                {words.states[state]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(nodes).map(([type, count]) => (
            <tr key={type}>
              <th scope="row">{words.nodeType(type)}</th>
              <td class="razor-chart-bar">
                <div>
                  {NODE_STATES.filter((state) => count[state] > 0).map((state) =>
                    swatch(state, count[state] / longest),
                  )}
                </div>
              </td>
              {NODE_STATES.map((state) => (
                <td key={state}>{count[state]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
