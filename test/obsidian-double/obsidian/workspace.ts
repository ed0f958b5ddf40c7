import { Events } from "./events";
import { MarkdownView } from "./markdown-view";
import { Menu } from "./menu";
import { getLinkpath } from "./metadata-cache";
import { Notice } from "./modals";
import { View } from "./views";

/** Holds the place of a view that is empty, deferred, or whose plugin is off. */
class Placeholder extends View {
  constructor(
    leaf,
    private type,
  ) {
    super(leaf);
  }
  getViewType = () => this.type;
  getDisplayText = () => "";
}

export class WorkspaceLeaf {
  constructor(
    public app,
    private side,
  ) {
    this.containerEl = side.createDiv("workspace-leaf");
    this.view = new Placeholder(this, "empty");
    const activate = () => app.workspace.setActiveLeaf(this);
    for (const type of ["pointerdown", "focusin"])
      this.containerEl.addEventListener(type, activate);
  }
  get isDeferred() {
    return this.view instanceof Placeholder && this.view.getViewType() !== "empty";
  }
  getRoot = () => this.side;
  getViewState = () => ({ type: this.view.getViewType(), state: this.view.getState() });
  loadIfDeferred = async () => this.isDeferred && this.setViewState(this.getViewState());

  async openFile(file, { state, eState, active = true } = {}) {
    // There is no PDF view. A test can see what it would have shown.
    if (file.extension === "pdf")
      return void (this.app.workspace.shownPdf = file.path + (eState?.subpath ?? ""));
    await this.setViewState({ type: "markdown", state: { ...state, file: file.path }, active });
    if (eState) this.view.setEphemeralState(eState);
  }
  async setViewState({ type, state = {}, active = false }) {
    const make = this.app.workspace.viewTypes.get(type);
    if (make && (this.isDeferred || type !== this.view.getViewType())) {
      await this.defer();
      this.view = make(this);
      this.view.containerEl.dataset.type = type;
      this.containerEl.append(this.view.containerEl);
      this.view.load();
      await this.view.onOpen();
    }
    await this.view.setState(state, {});
    this.view.titleEl?.setText(this.view.getDisplayText());
    if (active) this.app.workspace.setActiveLeaf(this, { focus: true });
    this.app.workspace.trigger("layout-change");
  }
  async defer() {
    const { view } = this;
    this.view = new Placeholder(this, view.getViewType());
    view.containerEl.remove();
    const closing = view.onClose();
    view.unload();
    await closing;
  }
  detach() {
    this.defer();
    this.containerEl.remove();
    this.app.workspace.forget(this);
  }
  /** Each side shows one leaf at a time, like a group of tabs. */
  bringToFront() {
    for (const other of this.side.children) other.toggle(other === this.containerEl);
  }
}

export class Workspace extends Events {
  layoutReady = false;
  activeLeaf = null;
  viewTypes = new Map([["markdown", (leaf) => new MarkdownView(leaf)]]);
  #leaves = [];
  #recent = null;
  #announced = null;

  constructor(private app) {
    super();
    this.containerEl = document.querySelector(".workspace");
    this.rootSplit = this.containerEl.find(".mod-root");
    this.rightSplit = this.containerEl.find(".mod-right-split");
    this.on(
      "host:merged",
      (file) => new Notice(`"${file.name}" was modified externally, merging changes.`),
    );
    app.vault.on("delete", (file) =>
      this.iterateAllLeaves((leaf) => leaf.view.file === file && leaf.detach()),
    );
    app.vault.on("rename", () =>
      this.iterateAllLeaves(({ view }) => view.titleEl?.setText(view.getDisplayText())),
    );
  }

  get activeEditor() {
    return this.getActiveViewOfType(MarkdownView);
  }
  getActiveViewOfType = (type) =>
    this.activeLeaf?.view instanceof type ? this.activeLeaf.view : null;
  getActiveFile = () => this.#recent?.view.file ?? null;
  getMostRecentLeaf = () => this.#recent;
  getLeavesOfType = (type) => this.#leaves.filter(({ view }) => view.getViewType() === type);
  iterateAllLeaves = (visit) => this.#leaves.forEach((leaf) => visit(leaf));
  getLeaf = (isNew = false) => (!isNew && this.#recent) || this.#addLeaf(this.rootSplit);
  getRightLeaf = () => this.#addLeaf(this.rightSplit);
  updateOptions = () => this.trigger("host:options");
  requestSaveLayout() {}

  onLayoutReady(callback) {
    if (this.layoutReady) callback();
    else this.on("host:ready", callback);
  }
  async revealLeaf(leaf) {
    leaf.bringToFront();
    await leaf.loadIfDeferred();
  }
  async ensureSideLeaf(type, _side, { active, reveal = true, state } = {}) {
    const leaf = this.getLeavesOfType(type)[0] ?? this.getRightLeaf();
    await leaf.setViewState({ type, state, active });
    if (reveal) await this.revealLeaf(leaf);
    return leaf;
  }
  setActiveLeaf(leaf, { focus = false } = {}) {
    const changed = leaf !== this.activeLeaf;
    this.activeLeaf = leaf;
    if (leaf.getRoot() === this.rootSplit) this.#recent = leaf;
    leaf.bringToFront();
    if (changed) this.trigger("active-leaf-change", leaf);
    if (this.getActiveFile() !== this.#announced) {
      this.trigger("file-open", (this.#announced = this.getActiveFile()));
    }
    if (focus) leaf.view.editor?.focus();
  }
  /** Like the app, creates the note when the link resolves to nothing. */
  async openLinkText(linktext, sourcePath, isNew = false, viewState = {}) {
    const { metadataCache, vault } = this.app;
    const path = getLinkpath(linktext);
    const file =
      metadataCache.getFirstLinkpathDest(path, sourcePath) ??
      (await vault.create(`${path.replace(/\.md$/, "")}.md`, ""));
    await this.getLeaf(isNew).openFile(file, viewState);
  }

  showMenu(event, name, ...data) {
    event.preventDefault();
    const menu = new Menu();
    this.trigger(name, menu, ...data);
    if (menu.dom.hasChildNodes()) menu.showAtMouseEvent(event);
  }
  forget(leaf) {
    this.#leaves = this.#leaves.filter((other) => other !== leaf);
    if (this.activeLeaf === leaf) this.activeLeaf = null;
    if (this.#recent === leaf) this.#recent = null;
    this.trigger("layout-change");
  }
  #addLeaf(side) {
    this.#leaves.push(new WorkspaceLeaf(this.app, side));
    return this.#leaves.at(-1);
  }
}
