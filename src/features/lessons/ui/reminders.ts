import { attempt } from "../../../workbench/attempt";
import type { Workbench } from "../../../workbench/workbench";
import { CommentScanner } from "../comment-scanner";
import { Corrections } from "../corrections";
import { Lessons } from "../lessons";
import { lessonWords, whyQuestion } from "../words";

/** Watches notes for candidates, and tells of them where the sidebar cannot. */
export function startReminders(workbench: Workbench): (() => void)[] {
  const { razor, shell } = workbench;
  const words = lessonWords(workbench.words);
  const tell = (text: string | null, label: string): void => {
    if (text && !shell.isSidebarInSight())
      shell.notify(text, { label, run: () => shell.revealSidebar("lessons") });
  };
  let [wasBusy, told] = [false, 0];
  const remind = async (): Promise<void> => {
    const count = await razor.get(Lessons).pendingCount();
    if (count > told) tell(words.inbox.waiting(count), words.inbox.show);
    told = count;
  };

  razor.get(CommentScanner).watch();
  const stop = razor.subscribe((topic) => {
    if (topic === "correction")
      tell(whyQuestion(razor.get(Corrections).latest, words), words.why.answer);
    if (topic !== "queue") return;
    const isBusy = razor.queue
      .view()
      .tasks.some(({ status }) => status === "Running" || status === "Waiting");
    if (wasBusy && !isBusy) attempt(workbench, remind);
    wasBusy = isBusy;
  });
  return [stop];
}
