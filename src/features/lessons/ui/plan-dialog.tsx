import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useSignal, type Signal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { attempt } from "../../../workbench/attempt";
import { Callout, NoteLink } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { Choose } from "../../../workbench/dialogs/fields";
import { untilDone } from "../../../workbench/free-job";
import { useAction } from "../../../workbench/hooks";
import { OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { carriersIn, type ChangeReport } from "../deposit-task";
import { PARTS_KEPT, RESOLUTIONS, reworded, type Plan, type PlanItem } from "../draft";
import { Lessons } from "../lessons";
import { changeLine, lessonWords, opinionOf } from "../words";

type Closable = Readonly<{ close: () => void }>;
type Written = Readonly<{ taskId: string; changes: ChangeReport }>;

/** As `Array.with`, which iOS 15 lacks. */
const replaced = <T,>(list: readonly T[], place: number, next: T): T[] =>
  list.map((other, at) => (at === place ? next : other));

/** Puts the waiting plan to the user. Closing the dialog leaves it waiting, with their edits. */
export async function openPlan({ razor, shell, words }: Workbench): Promise<void> {
  const plan = await razor.get(Lessons).requirePlan();
  shell.openDialog({
    title: lessonWords(words).plan.title,
    wide: true,
    content: (close) => <PlanForm drafted={plan} close={close} />,
  });
}

const SAVES_AFTER_MS = 500;

/** The drafts as the user edits them. They are saved after a pause in the typing, and when the dialog closes. */
function useEdits(drafted: Plan): Signal<PlanItem[]> {
  const workbench = useWorkbench();
  const items = useSignal(drafted.items);
  useEffect(() => {
    let [saved, timer] = [drafted.items, 0];
    const save = (): void => {
      window.clearTimeout(timer);
      // The others may have been edited elsewhere since this dialog opened.
      const edited = items.peek().filter((item) => !saved.includes(item));
      saved = items.peek();
      if (edited.length > 0)
        attempt(workbench, () => workbench.razor.get(Lessons).savePlan({ items: edited }));
    };
    const stop = items.subscribe(() => {
      window.clearTimeout(timer);
      timer = window.setTimeout(save, SAVES_AFTER_MS);
    });
    return () => {
      stop();
      save();
    };
  }, []);
  return items;
}

function PlanForm({ drafted, close }: Closable & Readonly<{ drafted: Plan }>): VNode {
  const { razor, words } = useWorkbench();
  const say = lessonWords(words).plan;
  const items = useEdits(drafted);
  const written = useSignal<Written | null>(null);
  const { busy, problem, run } = useAction();
  const chosen = items.value.filter(({ included }) => included);
  const offer = useOffer(
    () => (chosen.length > 0 ? { job: razor.get(Lessons).deposit({ items: items.value }) } : null),
    [items.value],
  );
  if (written.value) return <Changes {...written.value} close={close} />;

  const confirm = (): void =>
    offer.accept(async ({ start }) => {
      const [task] = await untilDone(razor, await start());
      const taskId = task?.taskId ?? "";
      written.value = { taskId, changes: await razor.get(Lessons).reportOf(taskId) };
    });
  const footer = (
    <>
      <FixableProblem problem={problem} />
      <OfferSummary offer={offer} />
      <div class="razor-form-buttons">
        <button
          type="button"
          onClick={() => run(() => razor.get(Lessons).dropPlan(drafted).then(close))}
        >
          {say.discard}
        </button>
        <button type="button" data-autofocus onClick={close}>
          {say.later}
        </button>
        <button type="button" class="mod-cta" disabled={busy || !offer.isOpen} onClick={confirm}>
          {say.confirm}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      {chosen.some(({ inferred }) => inferred.length > 0) && (
        <Callout tone="info">{say.inferredHint}</Callout>
      )}
      {items.value.map((item, place) => (
        <Item
          key={item.candidateId}
          item={item}
          change={(next) => (items.value = replaced(items.value, place, next))}
        />
      ))}
    </DialogForm>
  );
}

type ItemProps = Readonly<{ item: PlanItem; change: (item: PlanItem) => void }>;

function Item({ item, change }: ItemProps): VNode {
  const { razor } = useWorkbench();
  const words = lessonWords(razor.words);
  const { included, carrier, draft, inferred, relations, review } = item;
  return (
    <section class="razor-plan-item razor-stack">
      <div class="razor-row">
        <label class="razor-row razor-grow razor-field-name">
          <input
            type="checkbox"
            checked={included}
            onChange={() => change({ ...item, included: !included })}
          />
          {draft.title}
        </label>
        <Choose
          label={words.plan.keepAs}
          value={carrier}
          choices={carriersIn(razor)}
          names={words.carriers}
          onChoose={(next) => change({ ...item, carrier: next })}
        />
      </div>
      {review && (
        <div class="razor-muted" dir="auto">
          {opinionOf(review, words)}
        </div>
      )}
      {included &&
        carrier === "lesson" &&
        relations.map((relation, place) => {
          const said = words.plan.relations[relation.kind](noteNameOf(relation.path));
          const resolve = (resolution: typeof relation.resolution): void =>
            change({ ...item, relations: replaced(relations, place, { ...relation, resolution }) });
          return (
            <Callout key={relation.path} tone="warning">
              <NoteLink path={relation.path}>{said}</NoteLink>
              <div>{relation.reason}</div>
              <div class="razor-fixes">
                <Choose
                  label={said}
                  value={relation.resolution}
                  choices={RESOLUTIONS}
                  names={words.plan.resolutions}
                  onChoose={resolve}
                />
              </div>
            </Callout>
          );
        })}
      {included &&
        PARTS_KEPT[carrier].map((part) => (
          <label key={part} class="razor-flow razor-plan-part">
            <span>
              {words.parts[part]}{" "}
              {inferred.some((other) => other === part) && (
                <span class="razor-chip">{words.plan.inferred}</span>
              )}
            </span>
            <textarea
              rows={1}
              value={draft[part]}
              onInput={(event) => change(reworded(item, part, event.currentTarget.value))}
            />
          </label>
        ))}
    </section>
  );
}

function Changes({ taskId, changes, close }: Written & Closable): VNode {
  const { razor, words: all } = useWorkbench();
  const words = lessonWords(all);
  const { problem, run } = useAction();
  const footer = (
    <>
      <FixableProblem problem={problem} />
      <div class="razor-form-buttons">
        <button type="button" onClick={() => run(() => razor.undo.byId(taskId).then(close))}>
          {words.plan.undo}
        </button>
        <button type="button" class="mod-cta" data-autofocus onClick={close}>
          {words.plan.done}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      <div class="razor-field-name">{words.plan.reportTitle}</div>
      <ul class="razor-changes">
        {changes.map((change) => (
          <li>
            {change.path ? (
              <NoteLink path={change.path}>{changeLine(change, words)}</NoteLink>
            ) : (
              changeLine(change, words)
            )}
          </li>
        ))}
      </ul>
    </DialogForm>
  );
}
