import type { VNode } from "preact";
import type { JobPreview } from "../core/engine/jobs";
import { noteNameOf } from "../core/notes/names";
import type { VaultContextMode } from "../core/settings/settings";
import { Callout, NoteLink } from "./controls";
import { useAction } from "./hooks";
import type { Offer } from "./offer";
import { Paged } from "./paged";
import { FixableProblem } from "./sidebar/problem-fix";
import { sidebarWords, useWords } from "./words";
import { useWorkbench } from "./workbench";

const SHOWN_AT_FIRST = 14;

/** The notes that a job finds by itself. The user can untick any, or all. */
export function FoundNotes({
  preview: { sentInPart, sentByName, context },
  offer: { context: choice, chooseContext },
}: Readonly<{ preview: JobPreview; offer: Offer }>): VNode | null {
  const { summary } = useWords(sidebarWords);
  const { isOff = false, without = [] } = choice ?? {};
  // By name, so that a row stays in its place when it is unticked.
  const paths = [...new Set([...sentInPart, ...sentByName, ...without])].sort((a, b) =>
    noteNameOf(a).localeCompare(noteNameOf(b)),
  );
  if (!isOff && paths.length === 0 && !context?.atMost) return null;
  const later = context?.isNeeded ? summary.chosenByMeaning : summary.chosenLater;
  const tick = (path: string, isSent: boolean): void =>
    chooseContext({ without: isSent ? without.filter((one) => one !== path) : [...without, path] });
  return (
    <div class="razor-found">
      {context?.isNeeded ? (
        <div>{summary.inPart}</div>
      ) : (
        <label>
          <input
            type="checkbox"
            checked={!isOff}
            onChange={() => chooseContext({ isOff: !isOff, without })}
          />
          {summary.related}
        </label>
      )}
      {!isOff && context?.atMost && <div>{later(context.atMost)}</div>}
      {!isOff && (
        <Paged items={paths} first={SHOWN_AT_FIRST}>
          {(path) => (
            <li key={path}>
              <input
                type="checkbox"
                aria-label={summary.sends(noteNameOf(path))}
                checked={!without.includes(path)}
                onChange={(event) => tick(path, event.currentTarget.checked)}
              />
              <NoteLink path={path} />
              {sentByName.includes(path) && <span>{summary.nameOnly}</span>}
            </li>
          )}
        </Paged>
      )}
    </div>
  );
}

/** Asked once, in a vault that was promised that only names are sent. */
export function ContextQuestion(): VNode {
  const { razor } = useWorkbench();
  const { summary } = useWords(sidebarWords);
  const { problem, run } = useAction();
  const answer = (mode: VaultContextMode, label: string): VNode => (
    <button type="button" onClick={() => run(() => razor.context.choose(mode))}>
      {label}
    </button>
  );
  return (
    <Callout tone="info">
      {summary.mayCite}
      <div class="razor-fixes">
        {answer("passages", summary.sendPassages)}
        {answer("names", summary.keepToNames)}
      </div>
      <FixableProblem problem={problem} />
    </Callout>
  );
}
