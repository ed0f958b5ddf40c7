import { TFile, TFolder, type Menu, type Plugin, type TAbstractFile } from "obsidian";
import { actionsOn, menuEntryOf, menuOf, noteTarget } from "../../workbench/actions";
import { attempt } from "../../workbench/attempt";
import type { Action, Work } from "../../workbench/command-table";
import { PRODUCT_ICON } from "../../workbench/product-icon";
import { editorWords } from "../../workbench/words";
import type { MenuEntry, Workbench } from "../../workbench/workbench";
import { editorTarget } from "./editor-cursor";
import type { NoteBadges } from "./note-badges";
import { addMenuEntry, vaultPathOf } from "./obsidian-shell";

const isNote = (file: TAbstractFile): boolean => file instanceof TFile && file.extension === "md";

/** Adds to the app's menus for a file, a folder, several files and the editor. */
export function addMenus(plugin: Plugin, workbench: Workbench, badges: NoteBadges): void {
  const { app } = plugin;
  const { shell } = workbench;
  const { badge, notices, pickers } = editorWords(workbench.words);
  const fill = (menu: Menu, entries: readonly MenuEntry[]): void => {
    for (const each of entries) addMenuEntry(menu, each, plugin.manifest.id);
  };
  const offered = (action: Action, work: Work | null): MenuEntry[] =>
    work ? [menuEntryOf(workbench, action, work)] : [];

  /** A menu is built at once, and a note that is not open has to be read first. */
  const chooseAction = async (path: string): Promise<void> => {
    const target = await noteTarget(workbench, path);
    const items = target ? menuOf(workbench, target) : [];
    if (items.length === 0) shell.notify(notices.noActions);
    else (await shell.pick({ prompt: pickers.action, items, textOf: ({ title }) => title }))?.run();
  };

  const entriesFor = (files: readonly TAbstractFile[]): MenuEntry[] => {
    const notes = files.filter(isNote).map(({ path }) => path);
    const folders = files.filter((file) => file instanceof TFolder).map(vaultPathOf);
    const paths = files.filter((file) => file instanceof TFile).map(({ path }) => path);
    const isOneNote = files.length === 1 && notes.length === 1;
    const onSources = (isOneNote ? [] : actionsOn(workbench, "sources")).flatMap((action) =>
      offered(action, action.at(workbench, { files: paths, folders })),
    );
    if (folders.length > 0 || notes.length > 1)
      return actionsOn(workbench, "files")
        .flatMap((action) => offered(action, action.at(workbench, { notes, folders })))
        .concat(onSources);
    if (!isOneNote) return onSources;
    return notes.flatMap((path): MenuEntry[] => {
      const target = badges.targetAt(path);
      const run = (): void => attempt(workbench, () => chooseAction(path));
      return target
        ? menuOf(workbench, target)
        : [{ title: badge.actions, icon: PRODUCT_ICON, run }];
    });
  };

  const { workspace } = app;
  plugin.registerEvent(workspace.on("file-menu", (menu, file) => fill(menu, entriesFor([file]))));
  plugin.registerEvent(workspace.on("files-menu", (menu, files) => fill(menu, entriesFor(files))));
  plugin.registerEvent(
    workspace.on("editor-menu", (menu, editor, { file }) => {
      const note = badges.targetAt(file?.path ?? null);
      const target = editorTarget(app, editor, note);
      fill(menu, [
        ...actionsOn(workbench, "editor").flatMap((action) =>
          action.paletteOnly ? [] : offered(action, action.at(workbench, target)),
        ),
        ...(note ? menuOf(workbench, note) : []).filter(({ action }) => action.inEditorMenu),
      ]);
    }),
  );
}
