import type { Razor } from "../../core/engine/razor";
import { isAtLoopback, isLocal, type ProviderProfile } from "../../core/models/profile";
import { seeksEvidence, type Step, type WorkflowDraft } from "./contract";

export const WORKFLOW_RUN = "WorkflowRun";

const SECONDS_PER_TURN = { local: 600, remote: 120 };

/** The provider that a step's `model` names. Undefined for the task's own. */
export const providerOf = ({ providers }: Razor, model: string): string | undefined =>
  model === "default" ? undefined : model === "cheap" ? providers.cheaper()?.providerId : model;

export function profileOf(razor: Razor, taskType: string, { model }: Step): ProviderProfile {
  const id = providerOf(razor, model);
  return id === undefined ? razor.providers.profileFor(taskType) : razor.providers.get(id);
}

/** The profile of a step that is beyond this computer, if any is. What one step writes, another reads. */
export const farthestProfile = (
  razor: Razor,
  taskType: string,
  { nodes }: WorkflowDraft,
): ProviderProfile =>
  nodes
    .map((step) => profileOf(razor, taskType, step))
    .reduce((farthest, profile) => (isLocal(farthest) ? profile : farthest));

/** Whether any step's model or search is beyond this computer. */
export const leavesComputer = (razor: Razor, taskType: string, draft: WorkflowDraft): boolean =>
  !isLocal(farthestProfile(razor, taskType, draft)) ||
  (draft.nodes.some(seeksEvidence) && razor.settings.current.evidence.source !== "vault");

/** A model's price beside the default one's. Null for a name that is no provider. */
export function weightOf(razor: Razor, model: string): number | null {
  const { providers, spending } = razor;
  const providerId = providerOf(razor, model);
  if (providerId === undefined) return 1;
  const profile = providers.profiles.find((one) => one.providerId === providerId);
  if (!profile) return null;
  const [own = 0, usual] = [profile, providers.profileFor(WORKFLOW_RUN)].map(
    (one) => spending.ratesFor(one)?.output,
  );
  return own > 0 && usual !== undefined ? own / usual : 1;
}

/** What a designed workflow allows for each turn. A local model needs longer. */
export const secondsPerTurn = ({ providers }: Razor): number =>
  SECONDS_PER_TURN[isAtLoopback(providers.profileFor(WORKFLOW_RUN)) ? "local" : "remote"];
