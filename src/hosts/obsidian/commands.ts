import type { Plugin } from "obsidian";
import { actionsOn, runNoteAction, runPaletteAction } from "../../workbench/actions";
import type { Action } from "../../workbench/command-table";
import type { PaletteEntry, Workbench } from "../../workbench/workbench";
import { editorTarget } from "./editor-cursor";
import type { NoteBadges } from "./note-badges";
import { runUnless } from "./obsidian-shell";

/** Fills the palette from the command table. An action that does not apply just now is left out. */
export function addCommands(plugin: Plugin, workbench: Workbench, badges: NoteBadges): void {
  const { shell, words } = workbench;
  const add = ({ id, icon, label }: Action, offer: PaletteEntry["offer"]): void =>
    void shell.addToPalette({ id, icon, title: label(words).title, offer });

  for (const action of actionsOn(workbench, "palette"))
    add(
      action,
      () => (action.when?.(workbench) ?? true) && (() => runPaletteAction(workbench, action)),
    );
  for (const action of actionsOn(workbench, "note")) {
    add(action, () => {
      const target = badges.targetAt(shell.activeNote());
      return (
        target?.actions.includes(action) === true &&
        (() => runNoteAction(workbench, action, target))
      );
    });
  }
  for (const { id, icon, label, at } of actionsOn(workbench, "editor")) {
    plugin.addCommand({
      id,
      icon,
      name: label(words).title,
      editorCheckCallback: (checking, editor, { file }) =>
        runUnless(
          checking,
          workbench,
          at(workbench, editorTarget(plugin.app, editor, badges.targetAt(file?.path ?? null))),
        ),
    });
  }
}
