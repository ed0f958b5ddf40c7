import type { VNode } from "preact";
import { Callout, Icon } from "../../../../workbench/controls";
import { NoteLinks } from "../../../../workbench/job-summary";
import { sidebarWords, useWords } from "../../../../workbench/words";
import { typeOf } from "../../choice";
import { canStart } from "../../next-step";
import { authoringWords } from "../../words";
import { LanguageSelect } from "../language-select";
import { KnownNotes } from "./similar-notes";
import type { Creation } from "./use-creation";

type Props = Readonly<{ creation: Creation }>;

/** Says what Enter will do, and does the same. */
export function ConfirmButton({ creation }: Props): VNode {
  const { entry, step, offer, hasModel, confirm } = creation;
  const { create } = useWords(authoringWords);
  const { open } = useWords(sidebarWords);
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
  const { create } = useWords(authoringWords);
  return (
    <label class="razor-row razor-muted razor-stub-only" title={create.stubOnlyHint}>
      <input
        type="checkbox"
        checked={entry.stubOnly}
        onChange={(event) => edit({ stubOnly: event.currentTarget.checked })}
      />
      {create.stubOnly}
    </label>
  );
}

export const ChooseLanguage = ({ creation: { entry, edit } }: Props): VNode => (
  <LanguageSelect
    class="razor-select"
    value={entry.language}
    usual={useWords(authoringWords).language.usual}
    onChoose={(language) => edit({ language })}
  />
);

/** What to know before confirming: the path, the notes that exist, and the links that would move. */
export function StepNotes({ creation }: Props): VNode | null {
  const { entry, step, offer, insist } = creation;
  const { create, repeated } = useWords(authoringWords);
  if (!step) return null;
  if (step.kind === "list") {
    const count = step.job.requests.length;
    return (
      <div class="razor-muted" role="status">
        {count > 0 && (
          <div>{(entry.nodeType ? create.listAsTyped : create.listByModel)(count)}</div>
        )}
        {step.repeats.length > 0 && <div>{repeated(step.repeats)}</div>}
        {step.skipped.length > 0 && create.skipped}
        {step.skipped.length > 0 && <KnownNotes creation={creation} paths={step.skipped} />}
      </div>
    );
  }
  const plan = step.kind === "create" ? step.plan : null;
  const captured = plan?.capturedLinks.map(({ path }) => path) ?? [];
  return (
    <>
      {plan && (
        <div class="razor-job-line">
          <Icon name="file-plus" />
          {plan.path}
        </div>
      )}
      {(step.existing.length > 0 || !canStart(step) || captured.length > 0) && (
        <Callout tone={plan ? "warning" : "info"}>
          {step.existing.length > 0 && create.exists}
          <KnownNotes creation={creation} paths={step.existing} />
          {captured.length > 0 && create.captures(captured.length)}
          <NoteLinks paths={captured} />
          {canStart(step) ? (
            <div class="razor-fixes">
              <button type="button" disabled={!offer.isOpen} onClick={insist}>
                {create.anyway}
              </button>
            </div>
          ) : (
            create.taken
          )}
        </Callout>
      )}
    </>
  );
}
