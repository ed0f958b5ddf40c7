import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { folderOf } from "../../../core/ports/vault";
import type { Job } from "../../../core/queue/job";
import {
  Callout,
  Icon,
  IconButton,
  ProblemCallout,
  StateChip,
  TypeChip,
} from "../../../workbench/controls";
import { viewsOf } from "../../../workbench/feature";
import { runToEnd, untilDone } from "../../../workbench/free-job";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { LossList } from "../../../workbench/review/loss-list";
import { Paged } from "../../../workbench/paged";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import type { ComparedNote, NoteComparison } from "../comparison";
import { DuplicateFinder } from "../duplicate-finder";
import { DuplicateResolver } from "../duplicate-resolver";
import type { Retirement } from "../retirement";
import { duplicateWords } from "../words";

/** Enough to judge by, and quick to draw however long the note is. */
const CHARACTERS_SHOWN = 6_000;

/** Shows any notes side by side, with the three ways out. */
export function openComparison({ shell, words }: Workbench, paths: readonly string[]): void {
  shell.openDialog({
    title: duplicateWords(words).dialog.title,
    wide: true,
    content: (close) => <CompareDialog paths={paths} close={close} />,
  });
}

/** Leads from a locked note to its cluster. */
export async function openClusterOf(workbench: Workbench, path: string): Promise<void> {
  const cluster = await workbench.razor.get(DuplicateFinder).lockOf(path);
  if (cluster) openComparison(workbench, cluster.members);
  else workbench.shell.revealSidebar("duplicates");
}

type DialogProps = Readonly<{ paths: readonly string[]; close: () => void }>;
type WaysOutProps = DialogProps & Readonly<{ comparison: NoteComparison }>;

function CompareDialog({ paths, close }: DialogProps): VNode {
  const { razor } = useWorkbench();
  const { value, problem } = useLoaded(() => razor.get(DuplicateResolver).compare(paths), [paths]);
  if (value) return <WaysOut comparison={value} paths={paths} close={close} />;
  return problem ? <ProblemCallout problem={problem} /> : <Icon name="loader" spins />;
}

function WaysOut({ comparison, paths, close }: WaysOutProps): VNode {
  const workbench = useWorkbench();
  const { razor, shell } = workbench;
  const [GivenTextLink] = viewsOf(workbench, "givenText");
  const resolver = razor.get(DuplicateResolver);
  const messages = useWords(duplicateWords);
  const { dialog } = messages;
  const survivor = useSignal(comparison.survivor);
  const keep = survivor.value;
  const others = paths.filter((path) => path !== keep);
  const keeping = useOffer(async () => {
    const plan = await resolver.planKeep(keep, others);
    const leftOut = await resolver.leftOutByKeep(keep, others);
    return { job: await resolver.keep(keep, others), plan, leftOut, terms: [plan.losses, leftOut] };
  }, [keep]);
  const merging = useOffer(async () => ({ job: await resolver.merge(keep, others) }), [keep]);
  const kept = keeping.isAwaited ? null : keeping.proposal;
  const action = useAction();
  const busy = action.busy || keeping.busy || merging.busy;

  const finish = (job: () => Job | Promise<Job>): void =>
    action.run(async () => {
      await runToEnd(razor, await job());
      close();
    });
  const keepAsItIs = (): void =>
    keeping.accept(async ({ start }) => {
      await untilDone(razor, await start());
      shell.notify(dialog.kept(noteNameOf(keep)));
      close();
    });
  const merge = (): void =>
    merging.accept(async ({ start }) => {
      await start();
      shell.notify(dialog.merging);
      shell.revealSidebar("queue");
      close();
    });
  const [a = "", b = "", ...more] = new Set(paths.map(folderOf));
  const offersFolderRule = a !== "" && b !== "" && more.length === 0;
  const folderRule = {
    title: messages.folderRule(a, b),
    icon: "folder",
    run: () => finish(() => resolver.distinctFolders(a, b)),
  };

  return (
    <div class="razor-stack">
      <div class="razor-compare" role="radiogroup" aria-label={dialog.keepWhich}>
        {comparison.notes.map((note) => (
          <Side
            key={note.path}
            note={note}
            isKept={note.path === keep}
            isSuggested={note.path === comparison.survivor}
            onKeep={() => (survivor.value = note.path)}
            close={close}
          />
        ))}
      </div>
      {keeping.isAwaited && <div class="razor-muted">{dialog.weighing}</div>}
      {keeping.hasChanged && <Callout tone="info">{dialog.changed}</Callout>}
      {kept && <Outcome plan={kept.plan} keep={keep} />}
      {kept && kept.leftOut.length > 0 && (
        <details class="razor-file-diff">
          <summary>{dialog.leftOut(kept.leftOut.length)}</summary>
          <LossList losses={kept.leftOut} />
        </details>
      )}
      <OfferSummary offer={merging} />
      <ProblemCallout
        problem={
          action.problem ??
          (keeping.problem?.code === merging.problem?.code ? null : keeping.problem)
        }
      />
      <div class="razor-flow">
        <button
          type="button"
          disabled={busy}
          onClick={() => finish(() => resolver.distinct([paths]))}
        >
          {dialog.distinct}
        </button>
        {offersFolderRule && (
          <IconButton
            icon="chevron-down"
            label={folderRule.title}
            onPress={(button) => shell.showMenu(button, [folderRule])}
          />
        )}
        <span class="razor-grow" />
        {GivenTextLink && (
          <GivenTextLink
            path={keep}
            plan={(body) => resolver.mergeTo(keep, others, body)}
            close={close}
          />
        )}
        <button type="button" disabled={busy || !keeping.isOpen} onClick={keepAsItIs}>
          {dialog.keep}
        </button>
        <button
          type="button"
          class="mod-cta"
          disabled={busy || keeping.isAwaited || !merging.isOpen}
          onClick={merge}
        >
          {dialog.merge}
        </button>
      </div>
    </div>
  );
}

interface SideProps {
  readonly note: ComparedNote;
  readonly isKept: boolean;
  readonly isSuggested: boolean;
  readonly onKeep: () => void;
  readonly close: () => void;
}

function Side({ note, isKept, isSuggested, onKeep, close }: SideProps): VNode {
  const { path, node, body, backlinks } = note;
  const { shell } = useWorkbench();
  const { dialog } = useWords(duplicateWords);
  const open = (): void => {
    close();
    shell.openNote(path);
  };
  return (
    <div class={`razor-stack razor-box razor-side ${isKept ? "is-kept" : ""}`}>
      <div class="razor-row">
        <label class="razor-row razor-grow razor-side-name">
          <input type="radio" name="razor-survivor" checked={isKept} onChange={onKeep} />
          {noteNameOf(path)}
        </label>
        <IconButton icon="external-link" label={path} onPress={open} />
      </div>
      <div class="razor-flow razor-side-facts razor-muted">
        {isSuggested && <span class="razor-chip">{dialog.suggested}</span>}
        {node && <TypeChip type={node.nodeType} />}
        {node && <StateChip state={node.nodeState} />}
        <span>{[dialog.backlinks(backlinks), folderOf(path)].filter(Boolean).join(" · ")}</span>
      </div>
      <SideText body={body} />
    </div>
  );
}

export function SideText({ body }: Readonly<{ body: string }>): VNode {
  const { dialog } = useWords(duplicateWords);
  return (
    <div class="razor-selectable razor-side-text" tabIndex={0}>
      {body.length > CHARACTERS_SHOWN
        ? `${body.slice(0, CHARACTERS_SHOWN)}…`
        : body || dialog.empty}
    </div>
  );
}

function Outcome({ plan, keep }: Readonly<{ plan: Retirement; keep: string }>): VNode {
  const { words } = useWorkbench();
  const { dialog } = useWords(duplicateWords);
  const repaired = plan.files.filter(
    ({ path, before, after }) => before !== null && after !== null && path !== keep,
  );
  return (
    <>
      <div class="razor-muted">{dialog.outcome(noteNameOf(keep), repaired.length)}</div>
      {plan.losses.length > 0 && (
        <Callout tone="warning">
          {dialog.losses}
          <Paged items={plan.losses} first={3}>
            {({ kind, path, text }) => (
              <li key={`${path} ${text}`}>
                {[noteNameOf(path), words.losses[kind], text].filter(Boolean).join(" · ")}
              </li>
            )}
          </Paged>
        </Callout>
      )}
    </>
  );
}
