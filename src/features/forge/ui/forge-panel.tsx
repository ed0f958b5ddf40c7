import type { VNode } from "preact";
import { attempt } from "../../../workbench/attempt";
import { IconButton } from "../../../workbench/controls";
import { runToEnd } from "../../../workbench/free-job";
import { useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { Section } from "../../../workbench/sidebar/parts";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { useWorkbench } from "../../../workbench/workbench";
import { forgetRules } from "../design-rules";
import { Forge } from "../forge";
import { forgeWords, workflowName } from "../words";
import type { SavedWorkflow } from "../workflow-library";
import { openForge } from "./forge-dialog";
import { ForgeProgress } from "./forge-progress";
import { RecentRuns } from "./recent-runs";
import { openRun } from "./run-dialog";
import { WaitingRuns } from "./waiting-runs";

const GATHER_MS = 200;

/** The saved workflows, the forge, and what both have done. */
export function ForgePanel(): VNode {
  const workbench = useWorkbench();
  const { ui: say, actions } = forgeWords(workbench.words);
  const { value: saved, problem } = useLoaded(
    () => workbench.razor.get(Forge).library.all(),
    [],
    ["forge", "settings"],
    GATHER_MS,
  );
  const forge = (
    <button type="button" class="razor-link razor-muted" onClick={() => openForge(workbench)}>
      {actions.forge.title}
    </button>
  );
  return (
    <>
      <Section title={say.saved} aside={forge}>
        <FixableProblem problem={problem} />
        <Paged items={saved ?? []}>{(one) => <WorkflowRow key={one.id} saved={one} />}</Paged>
      </Section>
      <WaitingRuns />
      <ForgeProgress />
      <RecentRuns />
      <DesignRules />
    </>
  );
}

function WorkflowRow({ saved }: Readonly<{ saved: SavedWorkflow }>): VNode {
  const workbench = useWorkbench();
  const { razor, shell, words } = workbench;
  const say = forgeWords(words);
  const name = workflowName(saved, say);
  const { value: report } = useLoaded(() => razor.get(Forge).audit(saved.value), [saved.value]);
  const fault = saved.problem
    ? words.problem(saved.problem)
    : (report?.required_fixes[0] ?? report?.warnings[0]);
  const run = async (): Promise<void> => {
    const path = shell.activeNote() ?? (await shell.pickNote());
    if (path !== null) await openRun(workbench, saved.id, [path]);
  };
  const open = async (): Promise<void> => {
    const path =
      saved.path ?? (await runToEnd(razor, await razor.get(Forge).copy(saved)))[0]?.paths[0];
    if (path) shell.openNote(path);
  };
  return (
    <li class="razor-item">
      <div class="razor-grow">
        <div class="razor-clip" title={name}>
          {name}
        </div>
        {saved.neverPassed && <div class="razor-muted">{say.neverPassed}</div>}
        {fault && <div class="razor-muted">{fault}</div>}
      </div>
      <IconButton
        icon={saved.path ? "file-text" : "copy-plus"}
        label={`${saved.path ? say.ui.open : say.ui.copy}: ${name}`}
        onPress={() => attempt(workbench, open)}
      />
      <IconButton icon="play" label={say.ui.runIt(name)} onPress={() => attempt(workbench, run)} />
    </li>
  );
}

function DesignRules(): VNode | null {
  const workbench = useWorkbench();
  const forge = workbench.razor.get(Forge);
  const { ui: say } = forgeWords(workbench.words);
  const { value: rules } = useLoaded(() => forge.rules(), [], ["forge"], GATHER_MS);
  if (!rules?.length) return null;
  return (
    <details class="razor-muted">
      <summary>{say.rules(rules.length)}</summary>
      <Paged items={rules}>
        {({ id, rule, status }) => (
          <li key={id} class="razor-item">
            <span class="razor-grow">
              {rule} {status !== "borne_out" && say.untried}
            </span>
            <IconButton
              icon="x"
              label={say.forget(rule)}
              onPress={() => attempt(workbench, () => forgetRules(workbench.razor, [id]))}
            />
          </li>
        )}
      </Paged>
    </details>
  );
}
