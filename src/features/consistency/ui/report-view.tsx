import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import type { Verdict } from "../../../core/queue/task-handler";
import { conflictsOf, type Check, type ConsistencyReport, type Finding } from "../report";
import { Icon, NoteLink } from "../../../workbench/controls";
import { useConsistencyWords } from "./messages";
import { Remedies } from "./remedies";

const ICONS: Readonly<Record<Verdict, string>> = {
  pass: "check",
  warn: "alert-triangle",
  fail: "x",
};

export const VerdictChip = ({ verdict }: Readonly<{ verdict: Verdict }>): VNode => (
  <span class="razor-chip" data-consistency={verdict}>
    <Icon name={ICONS[verdict]} />
    {useConsistencyWords().verdicts[verdict]}
  </span>
);

/** Under its whole path, since notes that conflict often share a name. */
const Quotation = ({ path, text }: Readonly<{ path: string; text: string }>): VNode => (
  <figure>
    <figcaption class="razor-muted">
      <NoteLink path={path}>{path}</NoteLink>
    </figcaption>
    <blockquote>{text}</blockquote>
  </figure>
);

/** Both sides of a conflict. `path` is the note that `noteQuote` is from. */
export const Conflict = ({
  path,
  finding,
}: Readonly<{ path: string; finding: Finding }>): VNode => (
  <div class="razor-conflict">
    <Quotation path={path} text={finding.noteQuote} />
    <Quotation path={finding.path} text={finding.otherQuote} />
    {finding.reason && <div class="razor-muted">{finding.reason}</div>}
  </div>
);

function CheckRow({ path, check }: Readonly<{ path: string; check: Check }>): VNode {
  const text = useConsistencyWords();
  const { id, result, findings, warnings, agreeing } = check;
  const isEmpty = findings.length + warnings.length + agreeing.length === 0;
  return (
    <>
      <dt>
        {id} {text.checks[id]}
      </dt>
      <dd>
        <div class="razor-report-line">
          <VerdictChip verdict={result} />
          {agreeing.length > 0 && <span>{text.agrees(agreeing.map(noteNameOf))}</span>}
          {isEmpty && <span>{text.nothingToCompare}</span>}
          {warnings.map((warning) => (
            <span>{text.warning(warning)}</span>
          ))}
        </div>
        {conflictsOf(check).map((finding) => (
          <Conflict path={path} finding={finding} />
        ))}
      </dd>
    </>
  );
}

/** The fixed layout: note, origin, three checks with their evidence, verdict, actions and scope. */
export function ReportView({ report }: Readonly<{ report: ConsistencyReport }>): VNode {
  const text = useConsistencyWords();
  const { path, origin, summary, checks, verdict } = report;
  const actions = text.actionsFor(report);
  return (
    <div class="razor-stack">
      <dl class="razor-report">
        <dt>{text.note}</dt>
        <dd>
          <NoteLink path={path} />
        </dd>
        <dt>{text.origin}</dt>
        <dd>{[text.origins[origin], summary].filter(Boolean).join(" · ")}</dd>
        {checks.map((check) => (
          <CheckRow key={check.id} path={path} check={check} />
        ))}
        <dt>{text.verdict}</dt>
        <dd>
          <VerdictChip verdict={verdict} />
        </dd>
        <dt>{text.actions}</dt>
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
      <div class="razor-muted">{text.localOnly}</div>
    </div>
  );
}
