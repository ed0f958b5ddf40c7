import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import type { CheckResult } from "../../../core/queue/task-handler";
import { Icon, NoteLink } from "../../../workbench/controls";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { conflictsOf, type Check, type ConsistencyReport } from "../report";
import { adviceOn, describeWarning, scopeOf } from "../report-text";
import { consistencyWords } from "../words";
import { BothSides, keepAtHand } from "./conflicts";
import { Remedies } from "./remedies";

const ICONS: Readonly<Record<CheckResult, string>> = {
  pass: "check",
  warn: "alert-triangle",
  fail: "x",
};

export const VerdictChip = ({ verdict }: Readonly<{ verdict: CheckResult }>): VNode => (
  <span class="razor-chip" data-consistency={verdict}>
    <Icon name={ICONS[verdict]} />
    {useWords(consistencyWords).verdicts[verdict]}
  </span>
);

type RowProps = Readonly<{ path: string; check: Check; onLeave: () => void }>;

function CheckRow({ path, check, onLeave }: RowProps): VNode {
  const { words } = useWorkbench();
  const text = consistencyWords(words);
  const { id, result, findings, warnings, agreeing } = check;
  const isEmpty = findings.length + warnings.length + agreeing.length === 0;
  return (
    <>
      <dt>
        {id} {text.checks[id]}
      </dt>
      <dd>
        <div class="razor-flow">
          <VerdictChip verdict={result} />
          {agreeing.length > 0 && <span>{text.agrees(agreeing.map(noteNameOf))}</span>}
          {isEmpty && <span>{text.nothingToCompare}</span>}
          {warnings.map((warning) => (
            <span>{describeWarning(warning, words)}</span>
          ))}
        </div>
        {conflictsOf(check).map((finding) => (
          <BothSides path={path} finding={finding} onLeave={onLeave} />
        ))}
      </dd>
    </>
  );
}

/** The fixed layout: note, origin, three checks with their evidence, verdict, actions and scope. */
export function ReportView({
  report,
  close,
}: Readonly<{ report: ConsistencyReport; close: () => void }>): VNode {
  const workbench = useWorkbench();
  const { words } = workbench;
  const text = consistencyWords(words);
  const { path, origin, summary, checks, verdict } = report;
  const actions = adviceOn(report, words);
  const conflicts = checks.flatMap(conflictsOf).map((finding) => ({ path, finding }));
  const leave = (): void => keepAtHand(workbench, conflicts, close);
  return (
    <div class="razor-stack">
      <dl class="razor-selectable razor-report">
        <dt>{text.note}</dt>
        <dd>
          <NoteLink path={path} />
        </dd>
        <dt>{text.origin}</dt>
        <dd>{[text.origins[origin], summary].filter(Boolean).join(" · ")}</dd>
        {checks.map((check) => (
          <CheckRow key={check.id} path={path} check={check} onLeave={leave} />
        ))}
        <dt>{text.verdict}</dt>
        <dd>
          <VerdictChip verdict={verdict} />
        </dd>
        <dt>{text.advice}</dt>
        <dd class="razor-stack">
          {actions.length === 0 ? (
            text.noActions
          ) : (
            <ol>
              {actions.map((action) => (
                <li key={action}>{action}</li>
              ))}
            </ol>
          )}
          <Remedies report={report} />
        </dd>
      </dl>
      <div class="razor-muted">{scopeOf(report, words).join(" ")}</div>
    </div>
  );
}
