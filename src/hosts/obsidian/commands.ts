import type { Command, Plugin } from "obsidian";
import type { NoteAction } from "../../core/engine/note-status";
import { consistencyWords } from "../../features/consistency/words/index";
import { editorWords } from "../../i18n/editor-words";
import { isHeld, resumesWithQueue, type TaskRecord } from "../../core/queue/task";
import { attempt } from "../../workbench/attempt";
import { NOTE_ACTIONS } from "../../workbench/badge/note-actions";
import { openContradictions } from "../../features/consistency/ui/contradictions-dialog";
import { openGuideNotes } from "../../features/consistency/ui/guide-notes";
import { openAdopt } from "../../features/authoring/ui/adopt-dialog";
import { openCreate } from "../../features/authoring/ui/create-dialog";
import { openHeldTask } from "../../workbench/review/open-held-task";
import type { Workbench } from "../../workbench/workbench";
import { editorActions } from "./editor-actions";
import type { NoteBadges } from "./note-badges";
import { pick } from "./picker";
import { PRODUCT_ICON } from "./sidebar-view";

type Work = () => unknown;

/** Each command offers its work, or nothing where it does not apply and is to be left out. */
export function addCommands(plugin: Plugin, workbench: Workbench, badges: NoteBadges): void {
  const check = (checking: boolean, work: Work | null | undefined | false): boolean => {
    if (work && !checking) attempt(workbench, work);
    return Boolean(work);
  };
  const add = ({ offer, ...command }: Offer): void =>
    void plugin.addCommand({ ...command, checkCallback: (checking) => check(checking, offer()) });

  for (const command of generalCommands(plugin, workbench)) add(command);
  for (const action of Object.keys(NOTE_ACTIONS) as NoteAction[]) {
    const { commandId: id, icon, run } = NOTE_ACTIONS[action];
    const offer = (): Work | false => {
      const target = badges.targetAt(workbench.shell.activeNote());
      return !!target && target.standing.actions.includes(action) && (() => run(workbench, target));
    };
    add({ id, name: editorWords(workbench.words).actions[action], icon, offer });
  }
  for (const { commandId, title, icon, at } of editorActions(plugin.app, workbench, badges)) {
    plugin.addCommand({
      id: commandId,
      name: title,
      icon,
      editorCheckCallback: (checking, editor, { file }) => check(checking, at(editor, file?.path)),
    });
  }
}

interface Offer extends Pick<Command, "id" | "name" | "icon"> {
  readonly offer: () => Work | undefined | false;
}

function generalCommands({ app }: Plugin, workbench: Workbench): Offer[] {
  const { razor, shell } = workbench;
  const { queue, undo } = razor;
  const { commands, notices, pickers, queue: queueWords } = editorWords(workbench.words);
  const { ui: checks } = consistencyWords(workbench.words.language);

  const adoptFolder = async (): Promise<void> => {
    const folder = await pick(app, {
      prompt: pickers.folder,
      items: app.vault.getAllFolders(true),
      textOf: ({ path }) => path,
    });
    if (!folder) return;
    await openAdopt(workbench, { folders: [folder.isRoot() ? "" : folder.path] });
  };
  /** An undo that fails or is held is announced like any other task. */
  const takeBack = async (
    queued: Promise<TaskRecord[]>,
    say: typeof notices.undone,
  ): Promise<void> => {
    const tasks = await razor.log.settle(await queued);
    const done = tasks.filter(({ status }) => status === "Completed");
    if (done.length > 0) shell.notify(say([...new Set(done.map(({ label }) => label))]));
  };
  const pause = (): Promise<void> => queue.pauseAll().then(() => shell.notify(queueWords.paused));
  const resume = (): Promise<void> =>
    queue.resumeAll().then(() => shell.notify(queueWords.resumed));
  const canResume = (): boolean => {
    const { pause: reason, tasks } = queue.view();
    return reason !== null || tasks.some(resumesWithQueue);
  };
  const reviewNext = (): Work | undefined => {
    const held = queue.view().tasks.find(isHeld);
    return held && (() => openHeldTask(workbench, held));
  };
  const showDuplicates = async (): Promise<void> => {
    shell.revealSidebar("duplicates");
    // The panel shows a failure.
    await razor.duplicates.scan().catch(() => undefined);
  };
  const always = (id: string, name: string, icon: string, work: Work): Offer => ({
    id,
    name,
    icon,
    offer: () => work,
  });

  return [
    always("open-sidebar", commands.openSidebar, PRODUCT_ICON, () => shell.revealSidebar()),
    always("create", commands.create, "plus", () => openCreate(workbench)),
    always("adopt-folder", commands.adoptFolder, "import", adoptFolder),
    always("find-contradictions", checks.findContradictions, "scale", () =>
      openContradictions(workbench),
    ),
    always("scaffold", checks.scaffold, "map", () => openGuideNotes(workbench)),
    always("find-duplicates", commands.findDuplicates, "copy", showDuplicates),
    {
      id: "similar-notes",
      name: commands.similarNotes,
      icon: "git-compare",
      offer: () => shell.activeNote() !== null && showDuplicates,
    },
    always("undo", commands.undo, "undo-2", () => takeBack(undo.last(), notices.undone)),
    always("redo", commands.redo, "redo-2", () => takeBack(undo.redo(), notices.redone)),
    always("open-guide", commands.guide, "compass", () => shell.openGuide()),
    { id: "review-next", name: commands.reviewNext, icon: "file-diff", offer: reviewNext },
    {
      id: "pause-queue",
      name: commands.pause,
      icon: "pause",
      offer: () => !queue.view().pause && pause,
    },
    { id: "resume-queue", name: commands.resume, icon: "play", offer: () => canResume() && resume },
  ];
}
