import type { Editor, Plugin } from "obsidian";
import { lessonWords } from "../../features/lessons/words/index";
import { COMMENT_TEMPLATE } from "../../features/lessons/comments";
import { attempt } from "../../workbench/attempt";
import { startFree } from "../../workbench/free-job";
import { openRemember } from "../../features/lessons/ui/drafting";
import type { Workbench } from "../../workbench/workbench";
import { SIDEBAR_VIEW } from "./sidebar-view";
import { showNotice } from "./task-notices";

/** On lines of its own, with the cursor in the first field. */
function insertCandidate(editor: Editor): void {
  const { line } = editor.getCursor("to");
  const end = { line, ch: editor.getLine(line).length };
  const text = (end.ch === 0 ? "" : "\n\n") + COMMENT_TEMPLATE;
  const start = editor.posToOffset(end);
  editor.replaceRange(`${text}\n`, end);
  editor.setCursor(editor.offsetToPos(start + text.indexOf('""') + 1));
}

/** Adds the commands, watches notes for candidates, and tells of them where the sidebar cannot. */
export function startLessons(plugin: Plugin, workbench: Workbench): void {
  const { razor, shell } = workbench;
  const { lessons, queue } = razor;
  const { commands, inbox, why } = lessonWords(workbench.words);
  const add = (id: string, name: string, work: () => unknown): void =>
    void plugin.addCommand({
      id,
      name,
      icon: "graduation-cap",
      callback: () => attempt(workbench, work),
    });
  const showInbox = (): void => shell.revealSidebar("lessons");
  add("open-lessons", commands.open, showInbox);
  add("remember", commands.remember, () => openRemember(workbench));
  add("rebuild-lesson-index", commands.rebuild, () => startFree(razor, lessons.rebuildIndex()));
  plugin.addCommand({
    id: "insert-lesson-candidate",
    name: commands.insert,
    icon: "message-square-plus",
    editorCallback: insertCandidate,
  });
  lessons.scanner.watch();

  const isInSight = (): boolean =>
    plugin.app.workspace
      .getLeavesOfType(SIDEBAR_VIEW)
      .some(({ view }) => view.containerEl.isShown());
  plugin.register(
    lessons.corrections.subscribe(({ kind, subject }) => {
      const question = why.questions[kind]?.(subject);
      if (question && !isInSight()) showNotice(question, why.answer, showInbox);
    }),
  );

  let [wasBusy, told] = [false, 0];
  const remind = async (): Promise<void> => {
    const count = await lessons.pendingCount();
    if (count > told && !isInSight()) showNotice(inbox.waiting(count), inbox.show, showInbox);
    told = count;
  };
  plugin.register(
    queue.subscribe(() => {
      const isBusy = queue
        .view()
        .tasks.some(({ status }) => status === "Running" || status === "Waiting");
      if (wasBusy && !isBusy) attempt(workbench, remind);
      wasBusy = isBusy;
    }),
  );
}
