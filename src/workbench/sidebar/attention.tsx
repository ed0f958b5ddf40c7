import type { ComponentChildren, VNode } from "preact";
import type { VaultStatus } from "../../core/engine/vault-status";
import { listOf } from "../../core/words/format";
import { noteNameOf } from "../../core/notes/names";
import { groupOf, isHeld, type TaskRecord, type TaskRequest } from "../../core/queue/task";
import { Icon, NoteLink } from "../controls";
import { openClusterOf } from "../../features/duplicates/ui/compare-dialog";
import { startFree } from "../free-job";
import { useLoaded } from "../hooks";
import { useWorkbench } from "../workbench";
import { useMessages } from "./messages";
import { Paged } from "./paged";
import { Fold, useOrder } from "./parts";
import { useQuestion } from "./question";
import { TaskRow } from "./task-row";

type AttentionProps = Readonly<{ vault: VaultStatus; tasks: readonly TaskRecord[] }>;

/** What is unfinished or out of shape, each with its fix. Nothing is repaired unasked. */
export function Attention({ vault, tasks }: AttentionProps): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const { status: say } = useMessages();
  const order = useOrder();
  const ask = useQuestion();
  const { copies, faults, damagedFiles } = vault;
  const { value: index } = useLoaded(() => razor.notes.index(), [vault]);
  const inHand = new Set(
    tasks.flatMap(({ targetId }) => index?.withId(targetId) ?? []).map(({ path }) => path),
  );
  const stubs = vault.stubs.filter((path) => !inHand.has(path));
  const outOfSchema = vault.outOfSchema.filter(({ path }) => !inHand.has(path));
  const held = tasks.filter(isHeld);
  const clusters =
    useLoaded(() => razor.duplicates.findings(), [vault], ["duplicates"]).value?.clusters ?? [];

  async function write(paths: readonly string[]): Promise<void> {
    const requests: TaskRequest[] = [];
    for (const path of paths) requests.push(...(await razor.editing.generate(path)).requests);
    const job = { requests, group: requests.length > 1 ? groupOf(requests) : undefined };
    ask({
      title: `${words.tasks.ContentSynthesis}: ${listOf(paths.map(noteNameOf))}`,
      job,
      yes: say.start,
    });
  }
  const renewId = async (path: string): Promise<unknown> =>
    startFree(razor, await razor.editing.renewId(path));
  const fix = (label: string, path: string, work: () => Promise<unknown>): VNode => (
    <button
      type="button"
      class="razor-small"
      aria-label={`${label}: ${path}`}
      onClick={() => order(work())}
    >
      {label}
    </button>
  );

  if (
    [held, clusters, stubs, outOfSchema, copies, faults, damagedFiles].every(
      ({ length }) => length === 0,
    )
  ) {
    return (
      <div class="razor-item" data-status="Completed">
        <Icon name="check" />
        {say.allWell}
      </div>
    );
  }
  return (
    <ul class="razor-items">
      <Concern title={say.held} items={held}>
        {(task) => <TaskRow key={task.taskId} task={task} />}
      </Concern>
      <Concern title={say.clusters} items={clusters}>
        {({ clusterId, members: [path = "", ...others] }) => (
          <NoteItem
            key={clusterId}
            path={path}
            detail={listOf(others)}
            fix={fix(say.resolve, path, () => openClusterOf(workbench, path))}
          />
        )}
      </Concern>
      <Concern
        title={say.stubs}
        items={stubs}
        lead={
          stubs.length > 1 && (
            <div class="razor-fixes">
              <button type="button" onClick={() => order(write(stubs))}>
                {say.writeAll}
              </button>
            </div>
          )
        }
      >
        {(path) => (
          <NoteItem key={path} path={path} fix={fix(say.write, path, () => write([path]))} />
        )}
      </Concern>
      <Concern title={say.outOfSchema} items={outOfSchema}>
        {({ path, nodeType, missing }) => (
          <NoteItem
            key={path}
            path={path}
            detail={listOf(missing.map((key) => words.field(nodeType, key)))}
            fix={fix(say.addSections, path, () => write([path]))}
          />
        )}
      </Concern>
      <Concern title={say.copies} items={copies.flat()}>
        {(path) => (
          <NoteItem
            key={path}
            path={path}
            detail={path}
            fix={fix(say.renewId, path, () => renewId(path))}
          />
        )}
      </Concern>
      <Concern title={say.faults} items={faults}>
        {(fault, index) => (
          <li key={index} class="razor-item">
            <div class="razor-grow">
              {"path" in fault && <NoteLink path={fault.path} />}
              <div class="razor-muted">{words.problem(fault)}</div>
            </div>
          </li>
        )}
      </Concern>
      <Concern
        title={say.damagedFiles}
        items={damagedFiles}
        lead={<div class="razor-muted">{say.damagedHint}</div>}
      >
        {(path) => (
          <li key={path} class="razor-item razor-muted razor-path">
            {path}
          </li>
        )}
      </Concern>
    </ul>
  );
}

interface ConcernProps<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  readonly lead?: ComponentChildren;
  readonly children: (item: Item, index: number) => VNode;
}

function Concern<Item>({ title, items, lead, children }: ConcernProps<Item>): VNode | null {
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

const NoteItem = ({
  path,
  detail,
  fix,
}: Readonly<{ path: string; detail?: string; fix: VNode }>): VNode => (
  <li class="razor-item">
    <div class="razor-grow">
      <NoteLink path={path} />
      {detail && <div class="razor-muted">{detail}</div>}
    </div>
    {fix}
  </li>
);
