import type { EvidenceSource } from "../core/evidence/source";
import { DesignRules } from "../features/forge/design-rules";
import { Forge, forgeTasks } from "../features/forge/forge";
import { WORKFLOW_RUN, type Evidence, type ForgeParts, type Note } from "../features/forge/parts";
import { isAtLoopback, isLocal } from "../core/models/profile";
import { ProblemError } from "../core/ports/problem";
import type { TaskHandler } from "../core/queue/task-handler";
import { choiceIn } from "../core/evidence/evidence-choice";
import { planEvidence } from "../core/evidence/evidence-plan";
import type { FactParts } from "../features/facts/parts";
import type { Core } from "./core";

export interface ForgeWiring {
  readonly feature: Forge;
  readonly handlers: readonly TaskHandler[];
}

const PASSAGES_FOUND = 3;
const SECONDS_PER_TURN = { local: 600, remote: 120 };

/** The source that fact checks use. A vendor's search gives no text, so it will not do. */
async function evidenceFor(facts: FactParts, note: Note): Promise<Evidence> {
  const choice = choiceIn(facts.settings().evidence);
  const plan = choice.kind === "provider" ? null : await planEvidence(facts, note, choice);
  const open = plan?.open;
  if (!open) throw new ProblemError({ code: "workflow-needs-evidence" });
  let source: EvidenceSource | null = null;
  return {
    ...plan,
    async find(claim, signal) {
      source ??= await open();
      const search = {
        path: note.path,
        claim,
        source,
        isWeb: plan.services.length > 0,
        isNamed: plan.isNamed,
      };
      return facts.findPassages(search, PASSAGES_FOUND, signal);
    },
  };
}

/** Joins the forge to the user's providers, prices and evidence source. */
export function wireForge(core: Core, facts: FactParts): ForgeWiring {
  const { feature, records, providers, ratesFor, engine } = core;
  const providerOf = (model: string): string | undefined =>
    model === "default" ? undefined : model === "cheap" ? providers.cheaper()?.providerId : model;
  const parts: ForgeParts = {
    ...feature,
    ...{ records, providerOf },
    designRules: new DesignRules(records),
    evidenceFor: (note) => evidenceFor(facts, note),
    leavesComputer: (taskType, { nodes }) =>
      nodes.some(({ model, tools }) => {
        const id = providerOf(model);
        const profile = id === undefined ? providers.profileFor(taskType) : providers.get(id);
        const searches =
          tools.includes("find_evidence") && feature.settings().evidence.source !== "vault";
        return searches || !isLocal(profile);
      }),
    weightOf(model) {
      const providerId = providerOf(model);
      if (providerId === undefined) return 1;
      const profile = providers.profiles.find((one) => one.providerId === providerId);
      if (!profile) return null;
      const [own = 0, usual] = [profile, providers.profileFor(WORKFLOW_RUN)].map(
        (one) => ratesFor(one)?.output,
      );
      return own > 0 && usual !== undefined ? own / usual : 1;
    },
    secondsPerTurn: () =>
      SECONDS_PER_TURN[isAtLoopback(providers.profileFor(WORKFLOW_RUN)) ? "local" : "remote"],
    withClaim: (work) => engine().queue.withClaim(work),
    resultOf: (taskId) => engine().log.resultOf(taskId),
    onChange: () => core.notify("forge"),
  };
  return { feature: new Forge(parts), handlers: forgeTasks(parts) };
}
