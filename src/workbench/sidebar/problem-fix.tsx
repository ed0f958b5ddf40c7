import type { ComponentChildren, VNode } from "preact";
import { settings as en } from "../../hosts/obsidian/words/en";
import { settings as zh } from "../../hosts/obsidian/words/zh";
import { localityOf } from "../../core/models/profile";
import type { Problem, ProblemCode } from "../../core/ports/problem";
import { Callout } from "../controls";
import { useAction, useLoaded } from "../hooks";
import { useWorkbench } from "../workbench";
import { useMessages } from "./messages";

const FIXED_IN_SETTINGS: readonly ProblemCode[] = [
  "note-excluded",
  "local-only",
  "rule-folder-missing",
  "rule-folder-replaced",
  "budget-exceeded",
  "price-unknown",
  "workflow-needs-evidence",
  "evidence-address",
  "no-source-notes",
];

/** The way to the place where a problem is put right, if there is one. */
function FixButton({ problem }: Readonly<{ problem: Problem }>): VNode | null {
  const { shell } = useWorkbench();
  const messages = useMessages();
  const button = (label: string, onClick: () => void): VNode => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  if (problem.code === "no-provider")
    return button(messages.summary.setUp, () => shell.openGuide());
  if ("provider" in problem || FIXED_IN_SETTINGS.includes(problem.code))
    return button(messages.openSettings, () => shell.openSettings());
  if (problem.code === "dedup-locked")
    return button(messages.seeDuplicates, () => shell.revealSidebar("duplicates"));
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
      {{ en, zh }[words.language].stateLocal}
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
