import type { ComponentChildren, VNode } from "preact";
import { factWords } from "../words/index";
import { VERDICTS, type Verdict } from "../finding";
import type { FactStanding } from "../section";
import { Icon } from "../../../workbench/controls";
import { useWorkbench } from "../../../workbench/workbench";

const ICONS: Readonly<Record<Verdict, string>> = {
  supported: "check",
  refuted: "x",
  unverifiable: "help-circle",
};

export const VerdictMark = ({
  verdict,
  children,
}: Readonly<{ verdict: Verdict; children: ComponentChildren }>): VNode => (
  <span class="razor-verdict" data-verdict={verdict}>
    <Icon name={ICONS[verdict]} />
    {children}
  </span>
);

/** On the badge. It opens the results. */
export function FactCounts({ facts }: Readonly<{ facts: FactStanding }>): VNode {
  const { shell, words } = useWorkbench();
  const { counts, changedSince } = facts;
  return (
    <button
      type="button"
      class="clickable-icon razor-fact-counts"
      title={words.factCounts(counts)}
      onClick={() => shell.revealSidebar("facts")}
    >
      {VERDICTS.map((verdict) => (
        <VerdictMark key={verdict} verdict={verdict}>
          {counts[verdict]}
          <span class="razor-verdict-name">{words.factVerdicts[verdict]}</span>
        </VerdictMark>
      ))}
      {changedSince && (
        <span class="razor-chip" data-tone="warning">
          <Icon name="history" />
          {factWords(words).changedSince}
        </span>
      )}
    </button>
  );
}
