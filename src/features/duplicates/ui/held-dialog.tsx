import type { VNode } from "preact";
import type { Razor } from "../../../core/engine/razor";
import { bodyOf } from "../../../core/notes/frontmatter";
import { noteNameOf } from "../../../core/notes/names";
import type { TaskRecord } from "../../../core/queue/task";
import { Callout, ProblemCallout } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { discardHeld, mergeHeld, openHeld, writeHeld, type HeldDuplicate } from "../held/answers";
import { duplicateWords } from "../words";
import { SideText } from "./compare-dialog";

/** Shows a held body beside the notes that it repeats. Closing the dialog leaves it held. */
export function openHeldDuplicate({ shell, words }: Workbench, task: TaskRecord): void {
  shell.openDialog({
    title: duplicateWords(words).held.title(task.label),
    wide: true,
    content: (close) => <HeldDialog taskId={task.taskId} close={close} />,
  });
}

type Side = Readonly<{ path: string; body: string }>;
type Shown = Readonly<{ held: HeldDuplicate; sides: readonly Side[] }>;

async function load(razor: Razor, taskId: string): Promise<Shown> {
  const held = await openHeld(razor, taskId);
  const sides: Side[] = [];
  for (const path of held.others)
    sides.push({ path, body: bodyOf(await razor.catalog.textAt(path)).trim() });
  sides.push({ path: held.body.path, body: bodyOf(held.body.text).trim() });
  return { held, sides };
}

function HeldDialog({ taskId, close }: Readonly<{ taskId: string; close: () => void }>): VNode {
  const { razor } = useWorkbench();
  const { value, problem } = useLoaded(() => load(razor, taskId), [taskId]);
  return value ? <Answers {...value} close={close} /> : <ProblemCallout problem={problem} />;
}

function Answers({ held, sides, close }: Shown & Readonly<{ close: () => void }>): VNode {
  const { razor, shell } = useWorkbench();
  const { held: say, dialog } = useWords(duplicateWords);
  const merging = useOffer(async () => ({ job: await mergeHeld(razor, held) }), [held]);
  const action = useAction();
  const busy = action.busy || merging.busy;
  const [closest] = held.others;

  const button = (title: string, work: () => Promise<unknown>): VNode => (
    <button type="button" disabled={busy} onClick={() => action.run(() => work().then(close))}>
      {title}
    </button>
  );
  const merge = (): void =>
    merging.accept(async ({ start }) => {
      await start();
      shell.notify(dialog.merging);
      close();
    });
  const footer = (
    <>
      <OfferSummary offer={merging} />
      <ProblemCallout problem={action.problem} />
      <div class="razor-form-buttons">
        {button(say.discard, () => discardHeld(razor, held.task))}
        <button type="button" data-autofocus onClick={close}>
          {say.later}
        </button>
        {button(say.write, () => writeHeld(razor, held))}
        {closest !== undefined && (
          <button type="button" class="mod-cta" disabled={busy || !merging.isOpen} onClick={merge}>
            {say.mergeInto(noteNameOf(closest))}
          </button>
        )}
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      <Callout tone="info">{say.intro}</Callout>
      <div class="razor-compare">
        {sides.map(({ path, body }) => (
          <div key={path} class="razor-stack razor-box razor-side">
            <div class="razor-side-name">{noteNameOf(path)}</div>
            <div class="razor-muted">{path === held.body.path ? say.unwritten : path}</div>
            <SideText body={body} />
          </div>
        ))}
      </div>
    </DialogForm>
  );
}
