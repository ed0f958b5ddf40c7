import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import { menuOf, noteTarget } from "../../../workbench/actions";
import { BadgeTask } from "../../../workbench/badge/badge-task";
import type { NoteTarget } from "../../../workbench/command-table";
import { Callout } from "../../../workbench/controls";
import { useActiveNote, useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { Empty, Section } from "../../../workbench/sidebar/parts";
import { useWorkbench } from "../../../workbench/workbench";
import { FactChecker } from "../fact-checker";
import { FACT_VERIFICATION, labelOf, type SkippedText, type Verdict } from "../finding";
import { factsOf, type NoteFacts } from "../section";
import { factWords } from "../words";
import { FindingRow } from "./finding-row";

const GATHER_MS = 100;
/** What needs the user comes first. */
const ORDER: readonly Verdict[] = ["refuted", "unverifiable", "supported"];
/** With the frame's sandbox, this lets the vendor's HTML show and link, and neither load nor run. */
const FRAME_HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><base target="_blank">`;

/** The latest fact check of the note that the user is in. */
export function FactPanel(): VNode {
  const workbench = useWorkbench();
  const text = factWords(workbench.words).panel;
  const path = useActiveNote();
  const { value: note } = useLoaded(
    async () => {
      const target = path === null ? null : await noteTarget(workbench, path);
      return target && { target, facts: factsOf(target.status) };
    },
    [path],
    ["notes", "queue", "settings", "locks"],
    GATHER_MS,
  );
  if (!note) return <Empty icon="file-search" title={text.noNote} />;

  const { target, facts } = note;
  const task = target.status.tasks.findLast(({ taskType }) => taskType === FACT_VERIFICATION);
  const offered = menuOf(workbench, target);
  const button = (id: string, title: string): VNode | undefined => {
    const entry = offered.find(({ action }) => action.id === id);
    return (
      entry && (
        <button type="button" onClick={entry.run}>
          {title}
        </button>
      )
    );
  };
  return (
    <Section title={noteNameOf(target.status.path)}>
      <div class="razor-stack razor-facts">
        {!facts && <Empty icon="file-search" title={text.unchecked} hint={text.uncheckedHint} />}
        {facts && <Summary facts={facts} />}
        {task && (
          <div>
            <BadgeTask task={task} />
          </div>
        )}
        <div class="razor-flow razor-fact-buttons">
          {button("check-facts", facts ? text.checkAgain : text.check)}
          {(facts?.counts.refuted ?? 0) > 1 && button("correct-facts", text.reviseAll)}
          {facts && button("promote", text.certify)}
        </div>
        {facts && <Findings facts={facts} target={target} />}
      </div>
    </Section>
  );
}

function Summary({ facts }: Readonly<{ facts: NoteFacts }>): VNode {
  const { words } = useWorkbench();
  const text = factWords(words).panel;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = new Date(facts.checkedAt).toLocaleString(words.language, style);
  return (
    <>
      <div>
        {factWords(words).counts(facts.counts)}
        <div class="razor-muted">{text.checkedAt(when)}</div>
      </div>
      {facts.changedSince && <Callout tone="warning">{text.changedSince}</Callout>}
    </>
  );
}

function Findings({ facts, target }: Readonly<{ facts: NoteFacts; target: NoteTarget }>): VNode {
  const { path, tasks } = target.status;
  const { razor, words } = useWorkbench();
  const { value: suggestions } = useLoaded(
    () => razor.get(FactChecker).suggestionsFor(path, facts),
    [path, facts.checkedAt, tasks.length],
  );
  const findings = ORDER.flatMap((wanted) =>
    facts.findings.filter(({ verdict }) => verdict === wanted),
  );
  return (
    <>
      <Paged items={findings}>
        {(finding) => <FindingRow key={labelOf(finding)} finding={finding} target={target} />}
      </Paged>
      {facts.skipped.length > 0 && <SkippedList skipped={facts.skipped} />}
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

function SkippedList({ skipped }: Readonly<{ skipped: readonly SkippedText[] }>): VNode {
  const text = factWords(useWorkbench().words);
  return (
    <details class="razor-selectable razor-skipped">
      <summary>{text.skipped(skipped)}</summary>
      <Paged items={skipped}>
        {(one) => (
          <li>
            <span class="razor-muted">{text.verdicts[one.kind]}</span> · {labelOf(one)}
          </li>
        )}
      </Paged>
    </details>
  );
}
