import type { VNode } from "preact";
import { attempt } from "../../../workbench/attempt";
import type { NoteTarget } from "../../../workbench/command-table";
import { viewsOf } from "../../../workbench/feature";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { correctionOf } from "../correction";
import { labelOf, type FindingCitation, type Finding } from "../finding";
import { factWords } from "../words";
import { VerdictMark } from "./fact-counts";

/** An ordinary revision, with its request written out for the user to read and change. With no finding, of all that is refuted. */
export async function openCorrection(
  workbench: Workbench,
  path: string,
  finding?: Finding,
): Promise<void> {
  const isWanted = (other: Finding): boolean => !finding || labelOf(other) === labelOf(finding);
  const { request } = await correctionOf(workbench.razor, path, isWanted);
  const [openRevise] = viewsOf(workbench, "openRevise");
  await openRevise?.(workbench, request);
}

function CitedSource({ source }: Readonly<{ source: FindingCitation }>): VNode {
  const { shell } = useWorkbench();
  const { verdicts, onPage } = useWords(factWords);
  return (
    <div class="razor-muted razor-citation">
      <div>{source.quote ?? verdicts.unquoted}</div>
      {"path" in source ? (
        <button
          type="button"
          class="razor-link"
          title={source.path}
          onClick={() =>
            source.page === undefined
              ? shell.openNote(source.path)
              : shell.openPdf(source.path, source.page)
          }
        >
          {onPage(source.title, source.page)}
        </button>
      ) : (
        <a class="razor-link" href={source.url} title={source.url} target="_blank" rel="noopener">
          {source.title}
        </a>
      )}
    </div>
  );
}

/** A finding's reason and quotations. */
export const Grounds = ({ finding }: Readonly<{ finding: Finding }>): VNode => (
  <>
    {finding.reason && <div class="razor-muted">{finding.reason}</div>}
    {finding.sources.map((source) => (
      <CitedSource source={source} />
    ))}
  </>
);

export function FindingRow({
  finding,
  target: { status, actions },
}: Readonly<{ finding: Finding; target: NoteTarget }>): VNode {
  const workbench = useWorkbench();
  const text = factWords(workbench.words);
  const { verdict } = finding;
  return (
    <li class="razor-stack razor-selectable razor-finding">
      <div class="razor-row">
        <VerdictMark verdict={verdict}>{text.verdicts[verdict]}</VerdictMark>
        {verdict === "refuted" && actions.some(({ id }) => id === "revise") && (
          <button
            type="button"
            class="razor-link"
            onClick={() =>
              attempt(workbench, () => openCorrection(workbench, status.path, finding))
            }
          >
            {text.panel.revise}
          </button>
        )}
      </div>
      <div>{labelOf(finding)}</div>
      <Grounds finding={finding} />
    </li>
  );
}
