import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { memoized } from "../../../core/ports/lazy";
import { Callout, Icon, NoteLink, TypeChip } from "../../../workbench/controls";
import { moveAmongCheckboxes, toggled } from "../../../workbench/dialogs/checklist";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { TypeSelect } from "../../../workbench/type-select";
import { useWorkbench } from "../../../workbench/workbench";
import type { GatheredConcepts } from "../plan/concepts";
import {
  isPlain,
  isTickable,
  planOf,
  usualChoice,
  type PlanEdits,
  type PlannedConcept,
} from "../plan/plan";
import { readingWords } from "../words";
import { writingJob } from "../write/job";

const ROWS_SHOWN = 50;

type PlanFormProps = Readonly<{
  gathered: GatheredConcepts;
  skips: VNode | false;
  close: () => void;
}>;

/** The concepts to tick, rename and retype, above the cost of writing them. */
export function PlanForm({ gathered, skips, close }: PlanFormProps): VNode | null {
  const { razor, words } = useWorkbench();
  const { plan: say } = readingWords(words);
  const edits = useSignal<PlanEdits>(new Map());
  const ticks = useSignal<ReadonlySet<string> | null>(null);
  const planWith = useMemo(
    () => memoized((own: PlanEdits) => planOf(razor, gathered, own)),
    [gathered],
  );
  const { value: plan, problem } = useLoaded(() => planWith(edits.value), [edits.value, gathered]);
  const usual = useMemo(() => new Set(plan ? usualChoice(plan).map(({ id }) => id) : []), [!plan]);
  if (!plan) return <FixableProblem problem={problem} />;
  if (plan.concepts.length === 0) return <Callout tone="info">{say.noConcepts}</Callout>;

  const chosenIds = ticks.value ?? usual;
  const open = plan.concepts.filter(isPlain);
  const chosen = plan.concepts.filter((one) => isTickable(one) && chosenIds.has(one.id));
  const created = chosen.filter(({ action }) => action === "create").length;
  const hasWork = writingJob(razor, plan, chosenIds).requests.length > 0;
  const tickAll = (): unknown =>
    (ticks.value = new Set(chosen.length < open.length ? open.map(({ id }) => id) : []));

  return (
    <JobForm
      plan={async () => writingJob(razor, await planWith(edits.value), chosenIds)}
      inputs={[edits.value, chosenIds]}
      isComplete={hasWork}
      confirm={say.write(created, chosen.length - created)}
      close={close}
    >
      {skips}
      {!hasWork && usual.size === 0 && <Callout tone="info">{say.nothingNew}</Callout>}
      <div class="razor-field" onKeyDown={moveAmongCheckboxes}>
        <div class="razor-row">
          <span class="razor-field-name razor-grow">
            {say.heading(
              plan.concepts.length,
              plan.sources.map(({ source }) => source.title),
            )}
          </span>
          {open.length > 1 && (
            <button type="button" class="razor-quiet" onClick={tickAll}>
              {chosen.length < open.length ? say.tickAll : say.tickNone}
            </button>
          )}
        </div>
        <Paged items={plan.concepts} first={ROWS_SHOWN} class="razor-plan">
          {(concept) => (
            <ConceptRow
              key={concept.id}
              concept={concept}
              isTicked={chosenIds.has(concept.id)}
              onTick={() => (ticks.value = toggled(chosenIds, concept.id))}
              onEdit={(edit) =>
                (edits.value = new Map(edits.value).set(concept.id, {
                  ...edits.value.get(concept.id),
                  ...edit,
                }))
              }
              typedName={edits.value.get(concept.id)?.name}
            />
          )}
        </Paged>
      </div>
    </JobForm>
  );
}

type RowProps = Readonly<{
  concept: PlannedConcept;
  isTicked: boolean;
  typedName?: string;
  onTick: () => void;
  onEdit: (edit: Readonly<{ name?: string; nodeType?: string }>) => void;
}>;

function ConceptRow({ concept, isTicked, typedName, onTick, onEdit }: RowProps): VNode {
  const { words } = useWorkbench();
  const { plan: say, intake } = readingWords(words);
  const { name, nodeType, action, leftBecause, caveat, note, mentions } = concept;
  const [{ quote, place }] = mentions;
  return (
    <li class="razor-plan-row" data-action={action}>
      {!isTickable(concept) ? (
        <Icon name="file-check" />
      ) : (
        <input
          type="checkbox"
          data-autofocus
          aria-label={name}
          checked={isTicked}
          onChange={onTick}
        />
      )}
      <div class="razor-plan-fields">
        <input
          type="text"
          aria-label={say.nameOf(mentions[0].name)}
          placeholder={name}
          value={typedName ?? name}
          onInput={(event) => onEdit({ name: event.currentTarget.value })}
        />
        {!note && (
          <TypeSelect
            class="dropdown"
            aria-label={say.typeOf(name)}
            value={nodeType}
            onChoose={(type) => onEdit({ nodeType: type ?? undefined })}
          />
        )}
        {note?.node && <TypeChip type={nodeType} />}
        <span class="razor-muted razor-plan-action">
          {say.action(leftBecause ?? caveat ?? action)} {note && <NoteLink path={note.path} />}
        </span>
      </div>
      <div class="razor-muted razor-plan-quote" dir="auto">
        “{quote}”{place.page !== null && ` (${intake.page(place.page)})`}
      </div>
    </li>
  );
}
