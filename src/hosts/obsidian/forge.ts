import { TFolder, type Plugin } from "obsidian";
import { editorWords } from "../../i18n/editor-words";
import { forgeWords, workflowName } from "../../features/forge/words/index";
import { coalesce } from "../../core/storage/coalesce";
import { attempt } from "../../workbench/attempt";
import { openForge, openRun } from "../../features/forge/ui/forge-dialogs";
import type { Workbench } from "../../workbench/workbench";
import { addMenuEntry } from "./obsidian-shell";
import { pick } from "./picker";

const ICON = "workflow";

/** Keeps a palette command for each saved workflow. It runs on the selection, or else on the note. */
function addWorkflowCommands(plugin: Plugin, workbench: Workbench): void {
  const { razor, shell } = workbench;
  const say = forgeWords(workbench.words);
  const added = new Set<string>();
  const update = coalesce(async () => {
    const wanted = new Map(
      (await razor.forge.library.all()).map((saved) => [`workflow-${saved.id}`, saved]),
    );
    for (const id of added) if (!wanted.has(id) && added.delete(id)) plugin.removeCommand(id);
    for (const [id, saved] of wanted) {
      if (added.has(id)) continue;
      added.add(id);
      plugin.addCommand({
        id,
        name: say.ui.runIt(workflowName(saved, say)),
        icon: ICON,
        checkCallback(checking) {
          const path = shell.activeNote();
          const selection =
            plugin.app.workspace.activeEditor?.editor?.getSelection().trim() || undefined;
          if (path !== null && !checking)
            attempt(workbench, () => openRun(workbench, saved.id, [path], selection));
          return path !== null;
        },
      });
    }
  });
  attempt(workbench, update);
  plugin.register(
    razor.subscribe((change) => {
      if (change === "forge" || change === "settings") attempt(workbench, update);
    }),
  );
}

export function startForge(plugin: Plugin, workbench: Workbench): void {
  const { app } = plugin;
  const { razor, words } = workbench;
  const say = forgeWords(words);
  const runOn = async (folder: TFolder | null): Promise<void> => {
    const items = await razor.forge.library.all();
    const saved =
      folder &&
      (await pick(app, { prompt: say.ui.choose, items, textOf: (one) => workflowName(one, say) }));
    if (saved)
      await openRun(
        workbench,
        saved.id,
        await razor.editing.notesIn(folder.isRoot() ? "" : folder.path),
      );
  };
  const runOnAnyFolder = async (): Promise<void> =>
    runOn(
      await pick(app, {
        prompt: editorWords(words).pickers.folder,
        items: app.vault.getAllFolders(true),
        textOf: ({ path }) => path,
      }),
    );

  plugin.addCommand({
    id: "forge",
    name: say.ui.forge,
    icon: ICON,
    callback: () => openForge(workbench),
  });
  plugin.addCommand({
    id: "run-workflow-on-folder",
    name: say.ui.runOnFolder,
    icon: ICON,
    callback: () => attempt(workbench, runOnAnyFolder),
  });
  plugin.registerEvent(
    app.workspace.on("file-menu", (menu, file) => {
      if (!(file instanceof TFolder)) return;
      const run = (): void => attempt(workbench, () => runOn(file));
      addMenuEntry(menu, { title: say.ui.runOnFolder, icon: ICON, run }, plugin.manifest.id);
    }),
  );
  addWorkflowCommands(plugin, workbench);
}
