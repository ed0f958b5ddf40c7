import type { VNode } from "preact";
import type { QueueView } from "../../core/queue/task-queue";
import type { Vocabulary } from "../../core/words/vocabulary";
import { Icon } from "../controls";
import { useLoaded } from "../hooks";
import { tallyOf } from "../sidebar/queue-layout";
import { sidebarWords } from "../words";
import { useWorkbench } from "../workbench";

/** What the queue is doing, in a few words. Null when it is empty and not paused. */
function describeQueue(
  view: QueueView,
  words: Vocabulary,
): Readonly<{ icon: string; text: string }> | null {
  const { queue } = sidebarWords(words);
  const { running, waiting, paused, held, failed } = tallyOf(view);
  const kinds = [
    { icon: "loader-2", count: running, say: queue.running },
    { icon: "pause", count: view.pause ? 1 : 0, say: () => queue.allPaused },
    { icon: "file-diff", count: held, say: queue.held },
    { icon: "alert-circle", count: failed, say: queue.failed },
    { icon: "clock", count: waiting, say: queue.waiting },
    { icon: "pause", count: paused, say: queue.paused },
  ].filter((kind) => kind.count > 0);
  const text = kinds.map((kind) => kind.say(kind.count)).join(" · ");
  return kinds[0] ? { icon: kinds[0].icon, text } : null;
}

/** The status bar item. It takes no room while there is nothing to tell. */
export function QueueStatus(): VNode | null {
  const { razor, shell, words } = useWorkbench();
  const { value } = useLoaded(() => describeQueue(razor.queue.view(), words), [], ["queue"]);
  return (
    value && (
      <button
        type="button"
        class="clickable-icon razor-queue-status"
        onClick={() => shell.revealSidebar("queue")}
      >
        <Icon name={value.icon} spins={value.icon === "loader-2"} />
        {value.text}
      </button>
    )
  );
}
