import type { VNode } from "preact";
import type { NoteAction, NoteStanding } from "../../core/engine/note-status";
import { editorWords } from "../../i18n/editor-words";
import { Icon, IconButton, NoteLink, StateChip, TypeChip } from "../controls";
import { FactCounts } from "../../features/facts/ui/fact-counts";
import { useWorkbench } from "../workbench";
import { BadgeTask } from "./badge-task";
import { actionsFor, type NoteTarget } from "./note-actions";

const BUTTONS = 3;
/** The note cannot go on without one of these. */
const URGENT: readonly NoteAction[] = ["review", "resolveDuplicate", "renewId", "generate"];
/** Seldom wanted or, for missing sections, offered beside their count. */
const MENU_ONLY: readonly NoteAction[] = ["complete", "demote", "abstract", "useAsSource", "tree"];

/** An ordinary note has a badge only while there is something to say of it. */
const isQuiet = ({ node, fault, tasks, lockedBy, facts }: NoteStanding): boolean =>
  !node && !facts && tasks.length === 0 && lockedBy === null && fault?.code !== "bad-node-property";

/** The strip above a note: what it is, what is happening to it, and what can be done. */
export function StateBadge(target: NoteTarget): VNode | null {
  const workbench = useWorkbench();
  const text = editorWords(workbench.words);
  const { standing } = target;
  if (isQuiet(standing)) return null;

  const { node, tasks } = standing;
  const entries = actionsFor(workbench, target);
  const buttons = entries.filter(({ action }) => !MENU_ONLY.includes(action)).slice(0, BUTTONS);
  const task = tasks.find(({ status }) => status !== "Failed") ?? tasks.at(-1);
  return (
    <div class="razor-badge">
      <div class="razor-badge-facts">
        {node && <TypeChip type={node.nodeType} />}
        {node && <StateChip state={node.nodeState} />}
        {standing.facts && <FactCounts facts={standing.facts} />}
        <Flags
          standing={standing}
          complete={entries.find(({ action }) => action === "complete")?.run}
        />
      </div>
      <div class="razor-badge-actions">
        {buttons.map(({ action, icon, title, run }) => (
          <button
            key={action}
            type="button"
            class={URGENT.includes(action) ? "clickable-icon is-urgent" : "clickable-icon"}
            title={title}
            onClick={run}
          >
            <Icon name={icon} />
            {text.shortActions[action]}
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
      <Fault standing={standing} />
      {task && <BadgeTask task={task} />}
    </div>
  );
}

type FlagsProps = Readonly<{ standing: NoteStanding; complete: (() => void) | undefined }>;

function Flags({ standing, complete }: FlagsProps): VNode {
  const { words } = useWorkbench();
  const { badge } = editorWords(words);
  const { node, lockedBy, excluded, missing } = standing;
  return (
    <>
      {lockedBy !== null && (
        <span class="razor-chip" data-tone="warning">
          <Icon name="lock" />
          {badge.locked}
        </span>
      )}
      {excluded && (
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

function Fault({ standing: { fault, path } }: Readonly<{ standing: NoteStanding }>): VNode | null {
  const { words } = useWorkbench();
  if (!fault) return null;
  const twin = fault.code === "duplicate-node-id" && fault.paths.find((other) => other !== path);
  return (
    <div class="razor-badge-line" data-tone="warning">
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
