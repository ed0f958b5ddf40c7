import type { VNode } from "preact";
import type { NoteAction, NoteStanding } from "../../../core/engine/note-status";
import { factWords } from "../words/index";
import { noteNameOf } from "../../../core/notes/names";
import type { Verdict } from "../finding";
import { FACT_VERIFICATION } from "../parts";
import type { FactStanding } from "../section";
import { BadgeTask } from "../../../workbench/badge/badge-task";
import { actionsFor } from "../../../workbench/badge/note-actions";
import { Callout } from "../../../workbench/controls";
import { useActiveNote, useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/sidebar/paged";
import { Empty, Section } from "../../../workbench/sidebar/parts";
import { useWorkbench } from "../../../workbench/workbench";
import { FindingRow } from "./finding-row";

const GATHER_MS = 100;
/** What needs the user comes first. */
const ORDER: readonly Verdict[] = ["refuted", "unverifiable", "supported"];
/** With the frame's sandbox, this lets the vendor's HTML show and link, and neither load nor run. */
const FRAME_HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><base target="_blank">`;

/** The latest fact check of the note that the user is in. */
export function FactPanel(): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const text = factWords(words).panel;
  const path = useActiveNote();
  const { value: standing } = useLoaded(
    () => (path === null ? null : razor.standingOf(path)),
    [path],
    ["notes", "queue", "settings", "duplicates"],
    GATHER_MS,
  );
  if (!standing) return <Empty icon="file-search" title={text.noNote} />;

  const { facts } = standing;
  const task = standing.tasks.filter(({ taskType }) => taskType === FACT_VERIFICATION).at(-1);
  const offered = actionsFor(workbench, { standing });
  const button = (action: NoteAction, title: string): VNode | undefined => {
    const entry = offered.find((other) => other.action === action);
    return (
      entry && (
        <button type="button" onClick={entry.run}>
          {title}
        </button>
      )
    );
  };
  return (
    <Section title={noteNameOf(standing.path)}>
      <div class="razor-stack razor-facts">
        {!facts && <Empty icon="file-search" title={text.unchecked} hint={text.uncheckedHint} />}
        {facts && <Summary facts={facts} />}
        {task && (
          <div>
            <BadgeTask task={task} />
          </div>
        )}
        <div class="razor-row razor-fact-buttons">
          {button("verify", facts ? text.checkAgain : text.check)}
          {facts && button("promote", text.certify)}
        </div>
        {facts && <Findings facts={facts} standing={standing} />}
      </div>
    </Section>
  );
}

function Summary({ facts }: Readonly<{ facts: FactStanding }>): VNode {
  const { words } = useWorkbench();
  const text = factWords(words).panel;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = new Date(facts.checkedAt).toLocaleString(words.language, style);
  return (
    <>
      <div>
        {words.factCounts(facts.counts)}
        <div class="razor-muted">{text.checkedAt(when)}</div>
      </div>
      {facts.changedSince && <Callout tone="warning">{text.changedSince}</Callout>}
    </>
  );
}

function Findings(props: Readonly<{ facts: FactStanding; standing: NoteStanding }>): VNode {
  const { facts, standing } = props;
  const { razor, words } = useWorkbench();
  const { value: suggestions } = useLoaded(
    () => razor.facts.suggestionsFor(standing.path, facts),
    [standing.path, facts.checkedAt, standing.tasks.length],
  );
  const findings = ORDER.flatMap((wanted) =>
    facts.findings.filter(({ verdict }) => verdict === wanted),
  );
  return (
    <>
      <Paged items={findings}>
        {(finding) => <FindingRow key={finding.claim} finding={finding} standing={standing} />}
      </Paged>
      {!!suggestions?.length && (
        <iframe
          class="razor-suggestions"
          title={factWords(words).panel.suggestions}
          sandbox="allow-popups allow-popups-to-escape-sandbox"
          srcdoc={FRAME_HEAD + suggestions.join("")}
        />
      )}
    </>
  );
}
