import type { VNode } from "preact";
import type { Problem } from "../../core/ports/problem";
import type { Damage, Remedy } from "../../core/storage/repairable";
import { attempt } from "../attempt";
import { askFirst } from "../confirmation";
import { Callout } from "../controls";
import { useLoaded, type Loaded } from "../hooks";
import { useWorkbench, type Workbench } from "../workbench";
import { FixButton } from "./problem-fix";

const GATHER_MS = 300;
const WATCHED = ["settings", "spending", "queue"] as const;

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
  askFirst(workbench, {
    title: `${say.reset}: ${path}`,
    body: <p>{say.resetting(damage)}</p>,
    yes: say.reset,
    isDestructive: true,
    work,
  });
}

/** Why nothing may be sent just now, be it a damaged file or a privacy rule. */
export function useSendingFault(): Loaded<Problem | null> {
  const { razor } = useWorkbench();
  return useLoaded(() => razor.rules.fault(), [], [...WATCHED, "notes"], GATHER_MS);
}

/** Each file that stops all calls, with both ways out, or else a privacy rule that does. */
export function RepairPanel({ fault }: Readonly<{ fault: Problem | null }>): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const say = words.budget.repair;
  const { value } = useLoaded(() => razor.repairs.list(), [], WATCHED, GATHER_MS);
  const accept = async (escape: Problem<"excluded-match-moved">): Promise<void> => {
    await razor.rules.accept(escape);
    razor.notify("settings");
    workbench.shell.notify(words.privacy.accepted(escape.filter, escape.moved));
  };
  return (
    <>
      {fault && value?.length === 0 && (
        <Callout tone="error">
          {words.problem(fault)}
          {fault.code === "excluded-match-moved" && (
            <div class="razor-fixes">
              <FixButton label={words.privacy.accept} run={() => accept(fault)} />
            </div>
          )}
        </Callout>
      )}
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
