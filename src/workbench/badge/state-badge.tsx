import type { VNode } from "preact";
import type { NoteStatus } from "../../core/engine/note-status";
import { menuOf } from "../actions";
import type { NoteTarget } from "../command-table";
import { Icon, IconButton, NoteLink, StateChip, TypeChip } from "../controls";
import { viewsOf } from "../feature";
import { editorWords } from "../words";
import { useWorkbench } from "../workbench";
import { BadgeTask } from "./badge-task";

const BUTTONS = 3;
/** An ordinary note has a badge only while there is something to say of it. */
const isQuiet = ({ node, fault, tasks, isLocked }: NoteStatus): boolean =>
  !node && tasks.length === 0 && !isLocked && fault?.code !== "bad-node-property";

/** The strip above a note: what it is, what is happening to it, and what can be done. */
export function StateBadge(target: NoteTarget): VNode | null {
  const workbench = useWorkbench();
  const text = editorWords(workbench.words);
  const { status } = target;
  const facts = viewsOf(workbench, "badge").flatMap((badge) => badge(status) ?? []);
  if (facts.length === 0 && isQuiet(status)) return null;

  const { node, tasks } = status;
  const entries = menuOf(workbench, target);
  const buttons = entries.filter(({ action }) => action.rank !== "menu").slice(0, BUTTONS);
  const task = tasks.find((one) => one.status !== "Failed") ?? tasks.at(-1);
  return (
    <div class="razor-flow razor-badge">
      <div class="razor-flow razor-badge-facts">
        {node && <TypeChip type={node.nodeType} />}
        {node && <StateChip state={node.nodeState} />}
        {facts}
        <Flags status={status} complete={entries.find(({ action }) => action.fillsSections)?.run} />
      </div>
      <div class="razor-flow razor-badge-actions">
        {buttons.map(({ action, title, run }) => (
          <button
            key={action.id}
            type="button"
            class={action.rank === "urgent" ? "clickable-icon is-urgent" : "clickable-icon"}
            title={title}
            onClick={run}
          >
            <Icon name={action.icon} />
            {action.label(workbench.words).short ?? title}
          </button>
        ))}
        {entries.length > 0 && (
          <IconButton
            icon="more-horizontal"
            label={text.badge.more}
            onPress={(button) => workbench.shell.showMenu(button, entries)}
          />
        )}
      </div>
      <Fault status={status} />
      {task && <BadgeTask task={task} />}
    </div>
  );
}

type FlagsProps = Readonly<{ status: NoteStatus; complete: (() => void) | undefined }>;

function Flags({ status, complete }: FlagsProps): VNode {
  const { words } = useWorkbench();
  const { badge } = editorWords(words);
  const { node, isLocked, isExcluded, missing } = status;
  return (
    <>
      {isLocked && (
        <span class="razor-chip" data-tone="warning">
          <Icon name="lock" />
          {badge.locked}
        </span>
      )}
      {isExcluded && (
        <span class="razor-chip">
          <Icon name="eye-off" />
          {badge.excluded}
        </span>
      )}
      {node && missing.length > 0 && (
        <span
          class="razor-muted"
          title={missing.map((key) => words.field(node.nodeType, key)).join("\n")}
        >
          {complete ? (
            <button type="button" class="razor-link" onClick={complete}>
              {badge.missing(missing.length)}
            </button>
          ) : (
            badge.missing(missing.length)
          )}
        </span>
      )}
    </>
  );
}

function Fault({ status }: Readonly<{ status: NoteStatus }>): VNode | null {
  const { words } = useWorkbench();
  const [fault, path] = [status.fault ?? status.typeFault, status.path];
  if (!fault) return null;
  const twin = fault.code === "duplicate-node-id" && fault.paths.find((other) => other !== path);
  return (
    <div class="razor-row razor-badge-line" data-tone="warning">
      <Icon name="alert-triangle" />
      {twin ? (
        <span>
          {editorWords(words).badge.copied} <NoteLink path={twin} />
        </span>
      ) : (
        <span>{words.problem(fault)}</span>
      )}
    </div>
  );
}
