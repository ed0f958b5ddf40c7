import type { ComponentChildren, VNode } from "preact";
import { localityOf } from "../../core/models/profile";
import type { Problem, ProblemCode } from "../../core/ports/problem";
import { attempt } from "../attempt";
import { Callout } from "../controls";
import { viewsOf } from "../feature";
import { useAction, useLoaded } from "../hooks";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";

const FIXED_IN_SETTINGS: readonly ProblemCode[] = [
  "note-excluded",
  "local-only",
  "rule-folder-missing",
  "rule-folder-replaced",
  "budget-exceeded",
  "price-unknown",
  "evidence-address",
  "no-source-notes",
];

/** The way to the place where a problem is put right, if there is one. */
function FixButton({ problem }: Readonly<{ problem: Problem }>): VNode | null {
  const workbench = useWorkbench();
  const { shell } = workbench;
  const messages = useWords(sidebarWords);
  const button = (label: string, onClick: () => void): VNode => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  const [own] = viewsOf(workbench, "fixFor").flatMap((fixFor) => fixFor(workbench, problem) ?? []);
  if (own) return button(own.label, () => attempt(workbench, own.run));
  if (problem.code === "no-provider")
    return button(messages.summary.setUp, () => shell.openGuide());
  if ("provider" in problem || FIXED_IN_SETTINGS.includes(problem.code))
    return button(messages.openSettings, () => shell.openSettings());
  if ("path" in problem && problem.path.endsWith(".md"))
    return button(messages.open, () => shell.openNote(problem.path));
  return null;
}

/** Takes the user's word that a provider is local, for as long as that is unknown. */
function StateLocal({ provider }: Readonly<{ provider: string }>): VNode | null {
  const { razor, words } = useWorkbench();
  const { problem, run } = useAction();
  const { value } = useLoaded(
    () => localityOf(razor.providers.get(provider)),
    [provider],
    ["settings"],
  );
  if (problem) return <span role="alert">{words.problem(problem)}</span>;
  if (value !== "unknown") return null;
  return (
    <button type="button" onClick={() => run(() => razor.providers.stateLocal(provider))}>
      {sidebarWords(words).stateLocal}
    </button>
  );
}

export interface FixableProblemProps {
  readonly problem: Problem | null;
  /** Further buttons. */
  readonly children?: ComponentChildren;
}

/** A problem's cause and remedy, with the button that leads to the remedy. */
export function FixableProblem({ problem, children }: FixableProblemProps): VNode | null {
  const { words } = useWorkbench();
  return (
    problem && (
      <Callout tone="error">
        {words.problem(problem)}
        <div class="razor-fixes">
          {problem.code === "locality-unknown" && <StateLocal provider={problem.provider} />}
          <FixButton problem={problem} />
          {children}
        </div>
      </Callout>
    )
  );
}
