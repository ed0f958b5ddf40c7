import type { VNode } from "preact";
import type { NoteStanding } from "../../../core/engine/note-status";
import { factWords } from "../words/index";
import type { Citation, Finding } from "../finding";
import { attempt } from "../../../workbench/attempt";
import { NoteLink } from "../../../workbench/controls";
import { openRevise } from "../../authoring/ui/revise-dialog";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { VerdictMark } from "./fact-counts";

/** An ordinary revision, with its request written out for the user to read and change. */
async function reviseClaim(workbench: Workbench, path: string, finding: Finding): Promise<void> {
  const { claim, sources } = finding;
  const fromWeb = sources.flatMap((source) => ("url" in source ? (source.quote ?? []) : []));
  const { written, section } = await workbench.razor.facts.locate(path, claim);
  await openRevise(workbench, {
    path,
    cursor: { section, hasSelection: true },
    instruction: factWords(workbench.words).correction(written, fromWeb),
    sources: sources.flatMap((source) =>
      "path" in source ? { path: source.path, excerpt: source.quote ?? undefined } : [],
    ),
  });
}

function Source({ source }: Readonly<{ source: Citation }>): VNode {
  const { factVerdicts } = useWorkbench().words;
  return (
    <div class="razor-citation">
      <div>{source.quote ?? factVerdicts.unquoted}</div>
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
  standing: { path, actions },
}: Readonly<{ finding: Finding; standing: NoteStanding }>): VNode {
  const workbench = useWorkbench();
  const { words } = workbench;
  const { claim, verdict, sources } = finding;
  return (
    <li class="razor-finding">
      <div class="razor-row">
        <VerdictMark verdict={verdict}>{words.factVerdicts[verdict]}</VerdictMark>
        {verdict === "refuted" && actions.includes("revise") && (
          <button
            type="button"
            class="razor-link"
            onClick={() => attempt(workbench, () => reviseClaim(workbench, path, finding))}
          >
            {factWords(words).panel.revise}
          </button>
        )}
      </div>
      <div>{claim}</div>
      {sources.map((source) => (
        <Source source={source} />
      ))}
    </li>
  );
}
