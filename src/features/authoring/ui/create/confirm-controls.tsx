import type { VNode } from "preact";
import { Icon } from "../../../../workbench/controls";
import { useMessages } from "../../../../workbench/sidebar/messages";
import { typeOf } from "./choice";
import { canStart } from "./next-step";
import type { Creation } from "./use-creation";

type Props = Readonly<{ creation: Creation }>;

/** Says what Enter will do, and does the same. */
export function ConfirmButton({ creation }: Props): VNode {
  const { entry, step, offer, hasModel, confirm } = creation;
  const { create, open } = useMessages();
  const offersNote = step !== null && step.existing.length > 0;
  // Opening a note, or the guide, costs nothing.
  const isReady =
    step !== null &&
    !offer.isAwaited &&
    (offersNote || !hasModel || (offer.isOpen && canStart(step)));
  let label = (entry.choice ? typeOf(entry.choice) : entry.nodeType)
    ? create.create
    : create.identify;
  if (step?.kind === "identify" && !offer.isAwaited) label = create.identify;
  if (step?.kind === "list") label = create.createMany(step.job.requests.length);
  if (offersNote) label = entry.above ? create.linkTo : open;
  return (
    <button
      type="button"
      class={isReady ? "razor-confirm mod-cta" : "razor-confirm"}
      disabled={!isReady}
      onClick={confirm}
    >
      {label}
      <Icon name="corner-down-left" />
    </button>
  );
}

export function StubOnly({ creation: { entry, edit } }: Props): VNode {
  const { create } = useMessages();
  return (
    <label class="razor-stub-only" title={create.stubOnlyHint}>
      <input
        type="checkbox"
        checked={entry.stubOnly}
        onChange={(event) => edit({ stubOnly: event.currentTarget.checked })}
      />
      {create.stubOnly}
    </label>
  );
}
