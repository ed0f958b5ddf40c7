import type { VNode } from "preact";
import { attempt } from "../../../workbench/attempt";
import type { NoteTarget } from "../../../workbench/command-table";
import { NoteLink } from "../../../workbench/controls";
import { viewsOf } from "../../../workbench/feature";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { FactChecker } from "../fact-checker";
import type { FindingCitation, Finding } from "../finding";
import { factWords } from "../words";
import { VerdictMark } from "./fact-counts";

/** An ordinary revision, with its request written out for the user to read and change. */
async function reviseClaim(workbench: Workbench, path: string, finding: Finding): Promise<void> {
  const { claim, sources } = finding;
  const fromWeb = sources.flatMap((source) => ("url" in source ? (source.quote ?? []) : []));
  const { written, section } = await workbench.razor.get(FactChecker).locate(path, claim);
  const [openRevise] = viewsOf(workbench, "openRevise");
  await openRevise?.(workbench, {
    path,
    section,
    instruction: factWords(workbench.words).correction(written, fromWeb),
    sources: sources.flatMap((source) =>
      "path" in source ? { path: source.path, excerpt: source.quote ?? undefined } : [],
    ),
  });
}

function CitedSource({ source }: Readonly<{ source: FindingCitation }>): VNode {
  const { verdicts } = useWords(factWords);
  return (
    <div class="razor-muted razor-citation">
      <div>{source.quote ?? verdicts.unquoted}</div>
      {"path" in source ? (
        <NoteLink path={source.path} />
      ) : (
        <a class="razor-link" href={source.url} title={source.url} target="_blank" rel="noopener">
          {source.title}
        </a>
      )}
    </div>
  );
}

export function FindingRow({
  finding,
  target: { status, actions },
}: Readonly<{ finding: Finding; target: NoteTarget }>): VNode {
  const workbench = useWorkbench();
  const text = factWords(workbench.words);
  const { claim, verdict, sources } = finding;
  return (
    <li class="razor-stack razor-selectable razor-finding">
      <div class="razor-row">
        <VerdictMark verdict={verdict}>{text.verdicts[verdict]}</VerdictMark>
        {verdict === "refuted" && actions.some(({ id }) => id === "revise") && (
          <button
            type="button"
            class="razor-link"
            onClick={() => attempt(workbench, () => reviseClaim(workbench, status.path, finding))}
          >
            {text.panel.revise}
          </button>
        )}
      </div>
      <div>{claim}</div>
      {sources.map((source) => (
        <CitedSource source={source} />
      ))}
    </li>
  );
}
