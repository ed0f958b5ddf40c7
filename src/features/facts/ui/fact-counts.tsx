import type { ComponentChildren, VNode } from "preact";
import type { NoteStatus } from "../../../core/engine/note-status";
import { Icon } from "../../../workbench/controls";
import { useWorkbench } from "../../../workbench/workbench";
import { VERDICTS, type Verdict } from "../finding";
import { factsOf, type NoteFacts } from "../section";
import { factWords } from "../words";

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

export function factBadge(status: NoteStatus): VNode | null {
  const facts = factsOf(status);
  return facts && <FactCounts facts={facts} />;
}

/** On the badge. It opens the results. */
function FactCounts({ facts }: Readonly<{ facts: NoteFacts }>): VNode {
  const { shell, words } = useWorkbench();
  const text = factWords(words);
  const { counts, changedSince } = facts;
  return (
    <button
      type="button"
      class="clickable-icon razor-fact-counts"
      title={text.counts(counts)}
      onClick={() => shell.revealSidebar("facts")}
    >
      {VERDICTS.map((verdict) => (
        <VerdictMark key={verdict} verdict={verdict}>
          {counts[verdict]}
          <span class="razor-unseen">{text.verdicts[verdict]}</span>
        </VerdictMark>
      ))}
      {changedSince && (
        <span class="razor-chip" data-tone="warning">
          <Icon name="history" />
          {text.changedSince}
        </span>
      )}
    </button>
  );
}
