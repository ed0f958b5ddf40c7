import { FuzzySuggestModal, Modal, Scope } from "./obsidian/index";

/** Runs a command, or with `checking` only asks. Returns whether it applies now. */
export function attempt(app, command, checking) {
  const view = app.workspace.activeEditor;
  const needsEditor = command.editorCallback ?? command.editorCheckCallback;
  if (needsEditor && view?.getMode() !== "source") return false;
  const context = needsEditor ? [view.editor, view] : [];
  const check = command.editorCheckCallback ?? command.checkCallback;
  if (check && !check(true, ...context)) return false;
  if (checking) return true;
  if (check) check(false, ...context);
  else (command.editorCallback ?? command.callback)(...context);
  return true;
}

export const availableCommands = (app) =>
  [...app.commands.values()].filter((command) => attempt(app, command, true));

class CommandPalette extends FuzzySuggestModal {
  getItems = () => availableCommands(this.app);
  getItemText = (command) => command.name;
  onChooseItem = (command) => attempt(this.app, command, false);
}

export function openSettings(app) {
  const [tab] = app.settingTabs.values();
  const modal = new Modal(app);
  modal.modalEl.addClass("mod-settings");
  modal.onOpen = () => tab.showInHost(modal.contentEl);
  modal.onClose = () => {
    tab.hide();
    tab.containerEl.remove();
  };
  modal.open();
}

/** The app's own furniture: hotkeys, the file list, and links in Reading view. */
export function startShell(app) {
  const { keymap, vault, workspace } = app;
  const scope = new Scope();
  scope.register(["Mod"], "p", () => (new CommandPalette(app).open(), false));
  scope.register(["Mod"], ",", () => (openSettings(app), false));
  keymap.pushScope(scope);
  keymap.listen();
  app.setting = { open() {}, openTabById: () => openSettings(app) };

  app.dragManager = { draggable: null };
  const list = document.querySelector(".mod-left-split");
  const rows = new Map();
  const remove = (file) => rows.get(file)?.remove();
  const add = (file) => {
    remove(file);
    const row = list.createDiv({
      cls: "nav-file-title",
      text: file.path,
      attr: { "data-path": file.path },
    });
    row.onclick = () => file.extension && workspace.getLeaf().openFile(file);
    row.oncontextmenu = (event) =>
      workspace.showMenu(event, "file-menu", file, "file-explorer-context-menu");
    row.draggable = true;
    row.ondragstart = ({ dataTransfer }) => {
      app.dragManager.draggable = { file };
      dataTransfer.setData("text/plain", `obsidian://open?file=${encodeURIComponent(file.path)}`);
    };
    row.ondragend = () => (app.dragManager.draggable = null);
    rows.set(file, row);
  };
  vault.on("create", add);
  vault.on("rename", add);
  vault.on("delete", remove);

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    if (!link.matches(".markdown-reading-view .internal-link")) return;
    workspace.openLinkText(link.dataset.href, workspace.getActiveFile().path);
  });
}
