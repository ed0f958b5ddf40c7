import type { ComponentChildren, VNode } from "preact";
import type { VaultStatus } from "../../core/engine/vault-status";
import { isHeld, isStuck, type TaskRecord } from "../../core/queue/task";
import { Icon, NoteLink } from "../controls";
import { viewsOf, type Concern } from "../feature";
import { useLoaded } from "../hooks";
import { Paged } from "../paged";
import { sidebarWords, useWords } from "../words";
import { useWorkbench } from "../workbench";
import { Fold } from "./parts";
import { FixButton } from "./problem-fix";
import { TaskRow } from "./task-row";

type AttentionProps = Readonly<{
  vault: VaultStatus;
  tasks: readonly TaskRecord[];
  /** Whether all sending is stopped. The top of the tab says why. */
  isStopped: boolean;
}>;

/** What is unfinished or out of shape, each with its fix. Nothing is repaired unasked. */
export function Attention({ vault, tasks, isStopped }: AttentionProps): VNode | null {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const { status: say } = useWords(sidebarWords);
  const { faults, damagedFiles } = vault;
  const held = tasks.filter(isHeld);
  const stuck = tasks.filter(isStuck);
  const targets = tasks.map(({ targetId }) => targetId);
  const { value: concerns, problem } = useLoaded(
    async () => {
      const index = await razor.catalog.index();
      const inHand = new Set(targets.flatMap((id) => index.withId(id)).map(({ path }) => path));
      const all: Concern[] = [];
      for (const find of viewsOf(workbench, "concerns"))
        all.push(...(await find(workbench, vault, (path) => inHand.has(path))));
      return all;
    },
    [vault, targets.join()],
    ["locks"],
  );
  // Rows that came later would move the others from under a click.
  if (!concerns && !problem) return null;

  const lists = [held, stuck, faults, damagedFiles, ...(concerns ?? []).map(({ items }) => items)];
  if (concerns && !isStopped && lists.every(({ length }) => length === 0)) {
    return (
      <div class="razor-item" data-status="Completed">
        <Icon name="check" />
        {say.allWell}
      </div>
    );
  }
  return (
    <ul class="razor-items">
      {isStopped && (
        <li class="razor-item" data-status="Failed">
          <Icon name="alert-triangle" />
          {say.sendingStopped}
        </li>
      )}
      <ConcernList title={say.stuck} items={stuck}>
        {(task) => <TaskRow key={task.taskId} task={task} />}
      </ConcernList>
      <ConcernList title={say.held} items={held}>
        {(task) => <TaskRow key={task.taskId} task={task} />}
      </ConcernList>
      {concerns?.map(({ title, items, fixAll }) => (
        <ConcernList
          key={title}
          title={title}
          items={items}
          lead={
            fixAll &&
            items.length > 1 && (
              <div class="razor-fixes">
                <FixButton {...fixAll} />
              </div>
            )
          }
        >
          {({ path, detail, fix }) => (
            <li key={path} class="razor-item">
              <div class="razor-grow">
                <NoteLink path={path} />
                {detail && <div class="razor-muted">{detail}</div>}
              </div>
              <FixButton {...fix} class="razor-small" aria-label={`${fix.label}: ${path}`} />
            </li>
          )}
        </ConcernList>
      ))}
      <ConcernList title={say.faults} items={faults}>
        {(fault, index) => (
          <li key={index} class="razor-item">
            <div class="razor-grow">
              {"path" in fault && <NoteLink path={fault.path} />}
              <div class="razor-muted">{words.problem(fault)}</div>
            </div>
          </li>
        )}
      </ConcernList>
      <ConcernList
        title={say.damagedFiles}
        items={damagedFiles}
        lead={<div class="razor-muted">{say.damagedHint}</div>}
      >
        {(path) => (
          <li key={path} class="razor-item razor-muted razor-selectable">
            {path}
          </li>
        )}
      </ConcernList>
    </ul>
  );
}

interface ListProps<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  readonly lead?: ComponentChildren;
  readonly children: (item: Item, index: number) => VNode;
}

function ConcernList<Item>({ title, items, lead, children }: ListProps<Item>): VNode | null {
  if (items.length === 0) return null;
  const head = (
    <>
      <span class="razor-grow">{title}</span>
      <span class="razor-count">{items.length}</span>
    </>
  );
  return (
    <Fold head={head}>
      {lead}
      <Paged items={items} first={10}>
        {children}
      </Paged>
    </Fold>
  );
}
