import type { VNode } from "preact";
import type { Damage, Remedy } from "../../core/storage/repairable";
import { attempt } from "../attempt";
import { Callout } from "../controls";
import { useAction, useLoaded } from "../hooks";
import { sidebarWords, useWords } from "../words";
import { useWorkbench, type Workbench } from "../workbench";
import { FixableProblem } from "./problem-fix";

const GATHER_MS = 300;

/** Restores at once. A reset first says what it loses. */
export function startRepair(workbench: Workbench, damage: Damage, remedy: Remedy): void {
  const { razor, shell, words } = workbench;
  const say = words.budget.repair;
  const { path } = damage.problem;
  const work = async (): Promise<void> => {
    await razor.repairs.apply(remedy, path);
    shell.notify(say.done[remedy](path));
  };
  if (remedy === "restore") {
    attempt(workbench, work);
    return;
  }
  shell.openDialog({
    title: `${say.reset}: ${path}`,
    content: (close) => (
      <ConfirmReset damage={damage} work={() => work().then(close)} close={close} />
    ),
  });
}

type ConfirmResetProps = Readonly<{ damage: Damage; work: () => Promise<void>; close: () => void }>;

function ConfirmReset({ damage, work, close }: ConfirmResetProps): VNode {
  const say = useWorkbench().words.budget.repair;
  const { cancel } = useWords(sidebarWords);
  const { busy, problem, run } = useAction();
  return (
    <div class="razor-stack">
      <p>{say.resetting(damage)}</p>
      <FixableProblem problem={problem} />
      <div class="modal-button-container">
        <button type="button" class="mod-warning" aria-busy={busy} onClick={() => run(work)}>
          {say.reset}
        </button>
        <button type="button" onClick={close}>
          {cancel}
        </button>
      </div>
    </div>
  );
}

/** Each file that stops all calls, with both ways out. */
export function RepairPanel(): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const say = words.budget.repair;
  const watched = ["settings", "spending", "queue"] as const;
  const { value } = useLoaded(() => razor.repairs.list(), [], watched, GATHER_MS);
  return (
    <>
      {value?.map((damage) => (
        <Callout key={damage.problem.path} tone="error">
          {`${words.problem(damage.problem)} ${say.restoring(damage)}`}
          <div class="razor-fixes">
            {(["restore", "reset"] as const).map((remedy) => (
              <button
                key={remedy}
                type="button"
                disabled={remedy === "restore" && !damage.canRestore}
                onClick={() => startRepair(workbench, damage, remedy)}
              >
                {say[remedy]}
              </button>
            ))}
          </div>
        </Callout>
      ))}
    </>
  );
}
