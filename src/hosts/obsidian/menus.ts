import { TFile, TFolder, type Menu, type Plugin, type TAbstractFile } from "obsidian";
import type { NoteAction } from "../../core/engine/note-status";
import { editorWords } from "../../i18n/editor-words";
import { attempt } from "../../workbench/attempt";
import { actionsFor, NOTE_ACTIONS } from "../../workbench/badge/note-actions";
import { openAdopt } from "../../features/authoring/ui/adopt-dialog";
import { openCreate } from "../../features/authoring/ui/create-dialog";
import type { MenuEntry, Workbench } from "../../workbench/workbench";
import { editorActions } from "./editor-actions";
import type { NoteBadges } from "./note-badges";
import { addMenuEntry } from "./obsidian-shell";
import { pick } from "./picker";
import { PRODUCT_ICON } from "./sidebar-view";

/** The note actions that are about the text at hand. */
const IN_EDITOR_MENU: readonly NoteAction[] = ["review", "generate", "revise"];

const isNote = (file: TAbstractFile): boolean => file instanceof TFile && file.extension === "md";

/** Adds to the app's menus for a file, a folder, several files and the editor. */
export function addMenus(plugin: Plugin, workbench: Workbench, badges: NoteBadges): void {
  const { app } = plugin;
  const { razor, shell } = workbench;
  const { menus, notices, pickers } = editorWords(workbench.words);
  const entry = (title: string, icon: string, work: () => unknown): MenuEntry => ({
    title,
    icon,
    run: () => attempt(workbench, work),
  });
  const fill = (menu: Menu, entries: readonly MenuEntry[]): void => {
    for (const each of entries) addMenuEntry(menu, each, plugin.manifest.id);
  };

  const adopt = (files: readonly TAbstractFile[]): Promise<void> =>
    openAdopt(workbench, {
      notes: files.filter(isNote).map(({ path }) => path),
      folders: files
        .filter((file) => file instanceof TFolder)
        .map((folder) => (folder.isRoot() ? "" : folder.path)),
    });
  /** A menu is built at once, and a note that is not open has to be read first. */
  const chooseAction = async (path: string): Promise<void> => {
    const standing = await razor.standingOf(path);
    const items = standing ? actionsFor(workbench, { standing }) : [];
    const choice = { prompt: pickers.action, items, textOf: ({ title }: MenuEntry) => title };
    if (items.length === 0) shell.notify(notices.noActions);
    else (await pick(app, choice))?.run();
  };

  const entriesFor = (files: readonly TAbstractFile[]): MenuEntry[] => {
    const paths = files.filter(isNote).map(({ path }) => path);
    const adoption = entry(menus.adopt, NOTE_ACTIONS.adopt.icon, () => adopt(files));
    if (files.some((file) => file instanceof TFolder)) return [adoption];
    const [first, second] = paths;
    if (first === undefined) return [];
    if (second === undefined) {
      const target = badges.targetAt(first);
      if (target) return actionsFor(workbench, target);
      return [entry(menus.actions, PRODUCT_ICON, () => chooseAction(first))];
    }
    const sources = paths.map((path) => ({ path }));
    return [
      entry(menus.abstract, NOTE_ACTIONS.abstract.icon, () =>
        openCreate(workbench, { above: paths }),
      ),
      entry(menus.createFromNotes, NOTE_ACTIONS.useAsSource.icon, () =>
        openCreate(workbench, { sources }),
      ),
      adoption,
    ];
  };

  const { workspace } = app;
  plugin.registerEvent(workspace.on("file-menu", (menu, file) => fill(menu, entriesFor([file]))));
  plugin.registerEvent(workspace.on("files-menu", (menu, files) => fill(menu, entriesFor(files))));
  plugin.registerEvent(
    workspace.on("editor-menu", (menu, editor, { file }) => {
      const target = badges.targetAt(file?.path ?? null);
      const onNote = target ? actionsFor(workbench, target) : [];
      fill(menu, [
        ...editorActions(app, workbench, badges).flatMap(({ title, icon, at }) => {
          const work = at(editor, file?.path);
          return work ? entry(title, icon, work) : [];
        }),
        ...onNote.filter(({ action }) => IN_EDITOR_MENU.includes(action)),
      ]);
    }),
  );
}
