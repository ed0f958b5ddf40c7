import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { parseAddress } from "../../core/models/address";
import type { ConnectionReport } from "../../core/models/connection-test";
import { isLocal, type ProviderProfile } from "../../core/models/profile";
import type { ProviderHealth } from "../../core/providers/providers";
import { Icon } from "../controls";
import { useAction, useLoaded } from "../hooks";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import { FixableProblem } from "./problem-fix";

const HEALTH_ICONS = {
  untried: "circle-dashed",
  working: "check-circle-2",
  failing: "alert-circle",
};

/** The providers that this device uses, and how each one's latest call went. */
export function Providers(): VNode {
  const { providers } = useWorkbench().razor;
  const { value, problem } = useLoaded(
    () => {
      const taskTypes = [undefined, ...Object.keys(providers.choices.taskProviders)];
      const used = taskTypes.map((taskType) => providers.profileFor(taskType));
      const inUse = new Map(used.map((profile) => [profile.providerId, profile]));
      return [...inUse.values()].map((profile) => ({
        profile,
        health: providers.healthOf(profile.providerId),
      }));
    },
    [],
    ["settings"],
  );
  if (problem) return <FixableProblem problem={problem} />;
  return (
    <ul class="razor-items">
      {value?.map((provider) => (
        <ProviderRow key={provider.profile.providerId} {...provider} />
      ))}
    </ul>
  );
}

function ProviderRow({
  profile,
  health,
}: Readonly<{ profile: ProviderProfile; health: ProviderHealth }>): VNode {
  const { razor, words } = useWorkbench();
  const { status: say } = useWords(sidebarWords);
  const { busy, run } = useAction();
  const report = useSignal<ConnectionReport | null>(null);
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);
  // A failure comes back as the provider's health.
  const test = (): void =>
    run(async () => (report.value = await razor.providers.test(profile, leaving.signal)));

  const state = typeof health === "string" ? health : "failing";
  let verdict = say[state];
  if (state === "working" && report.value)
    verdict = `${say.answered(report.value.durationMs)} · ${words.budget.cost(report.value.cost)}`;
  if (busy) verdict = say.testing;
  const place = isLocal(profile) ? say.local : parseAddress(profile.baseUrl)?.host;
  return (
    <li>
      <div
        class="razor-item"
        data-status={{ untried: "Waiting", working: "Completed", failing: "Failed" }[state]}
      >
        <Icon name={busy ? "loader-2" : HEALTH_ICONS[state]} spins={busy} />
        <div class="razor-grow">
          <div class="razor-clip">{profile.modelName}</div>
          <div class="razor-muted" role="status">
            {[verdict, place].filter(Boolean).join(" · ")}
          </div>
        </div>
        <button
          type="button"
          class="razor-small"
          aria-label={say.testOne(profile.providerId)}
          onClick={test}
        >
          {say.test}
        </button>
      </div>
      {typeof health !== "string" && <FixableProblem problem={health} />}
    </li>
  );
}
