import { applyPatch, createPatch } from "diff";
import { Component, debounce } from "./events";
import { iconButton } from "./icons";

/** Where the two overlap, the typing is lost. */
const merge = (base, typed, theirs) => applyPatch(theirs, createPatch("", base, typed)) || theirs;

export class View extends Component {
  icon = "file";
  navigation = false;

  constructor(public leaf) {
    super();
    this.app = leaf.app;
    this.containerEl = globalThis.createDiv?.("workspace-leaf-content");
  }
  async onOpen() {}
  async onClose() {}
  async setState() {}
  getState() {
    return {};
  }
  getIcon() {
    return this.icon;
  }
}

export class ItemView extends View {
  constructor(leaf) {
    super(leaf);
    const header = this.containerEl?.createDiv("view-header");
    this.titleEl = header?.createDiv("view-header-title");
    this.actionsEl = header?.createDiv("view-actions");
    this.contentEl = this.containerEl?.createDiv("view-content");
  }
  addAction(icon, title, callback) {
    const action = iconButton(this.actionsEl, icon, title, callback, "view-action");
    this.actionsEl.prepend(action);
    return action;
  }
}

export class FileView extends ItemView {
  file = null;
  getDisplayText() {
    return this.file?.basename ?? "";
  }
}

/**
 * Works without a DOM. Assumes the worst of what is unconfirmed: `save` writes whenever the editor's
 * text differs from what was loaded, so it rewrites a CRLF note that nobody touched.
 */
export class TextFileView extends FileView {
  data = "";
  #loaded = "";
  /** Whether the user has edited this view since it was saved. Another pane's typing does not count. */
  #dirty = false;
  #autosave = debounce(() => this.save(), 2000);

  requestSave = () => {
    this.#dirty = true;
    this.#autosave();
  };

  onload() {
    this.register(this.#autosave.cancel);
    const reload = (file) => file === this.file && setTimeout(() => this.#reload(file), 20);
    this.registerEvent(this.app.vault.on("modify", reload));
  }
  getViewData() {
    return this.data;
  }
  setViewData(text) {
    this.data = text.replace(/\r\n?/g, "\n");
  }
  /** The view names the new file while it still shows the old one's text. */
  async loadFile(file) {
    await this.#autosave.run();
    this.file = file;
    this.#loaded = await this.app.vault.read(file);
    this.setViewData(this.#loaded, true);
  }
  async save() {
    this.#autosave.cancel();
    this.#dirty = false;
    const text = this.getViewData();
    if (text === this.#loaded || !this.app.vault.getFileByPath(this.file.path)) return;
    this.#loaded = text;
    await this.app.vault.modify(this.file, text);
  }
  async onClose() {
    await this.#autosave.run();
  }

  async #reload(file) {
    const text = await this.app.vault.read(file).catch(() => null);
    if (text === null || text === this.#loaded || file !== this.file) return;
    const [base, theirs] = [this.#loaded, text].map((side) => side.replace(/\r\n?/g, "\n"));
    const typed = this.getViewData();
    this.#loaded = text;
    const mustMerge = this.#dirty && typed !== base && typed !== theirs;
    this.setViewData(mustMerge ? merge(base, typed, theirs) : theirs, false);
    if (!mustMerge) return;
    this.app.workspace.trigger("host:merged", file);
    this.requestSave();
  }
}
