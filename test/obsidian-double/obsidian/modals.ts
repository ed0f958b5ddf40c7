import { setIcon } from "./icons";
import { keymap, Scope } from "./keymap";

export class Modal {
  scope = new Scope();
  containerEl = createDiv("modal-container");
  #focusedBefore;

  constructor(public app) {
    this.containerEl.createDiv("modal-bg").onclick = () => this.close();
    this.modalEl = this.containerEl.createDiv({ cls: "modal", attr: { tabindex: -1 } });
    const closeButton = this.modalEl.createDiv("modal-close-button");
    setIcon(closeButton, "x");
    closeButton.onclick = () => this.close();
    this.titleEl = this.modalEl.createDiv("modal-title");
    this.contentEl = this.modalEl.createDiv("modal-content");
    this.scope.register([], "Escape", () => (this.close(), false));
  }
  onOpen() {}
  onClose() {}
  setTitle(title) {
    this.titleEl.setText(title);
    return this;
  }
  setContent(content) {
    this.contentEl.setText(content);
    return this;
  }
  open() {
    this.#focusedBefore = document.activeElement;
    document.body.append(this.containerEl);
    document.querySelector(".app-container").inert = true;
    keymap.pushScope(this.scope);
    this.onOpen();
    if (this.modalEl.contains(document.activeElement)) return;
    (this.modalEl.find("input, textarea, select, button") ?? this.modalEl).focus();
  }
  close() {
    if (!this.containerEl.isConnected) return;
    keymap.popScope(this.scope);
    this.containerEl.remove();
    document.querySelector(".app-container").inert = !!document.querySelector(".modal-container");
    this.#focusedBefore.focus();
    this.onClose();
  }
}

/** Moves `className` among a list's rows with the arrow keys, and clicks that row on Enter. */
export function chooseByKeys(scope, list, className) {
  const selected = () => list.find(`.${className}`);
  const step = (offset) => () => {
    const rows = list.findAll(".suggestion-item, .menu-item:not(.is-disabled)");
    const next = rows.at((rows.indexOf(selected()) + offset) % rows.length);
    selected()?.removeClass(className);
    next?.addClass(className);
    next?.scrollIntoView({ block: "nearest" });
    return false;
  };
  scope.register([], "ArrowDown", step(1));
  scope.register([], "ArrowUp", step(-1));
  scope.register([], "Enter", (event) => event.isComposing || (selected()?.click(), false));
}

export class SuggestModal extends Modal {
  limit = 100;
  emptyStateText = "No results found.";

  constructor(app) {
    super(app);
    this.modalEl.className = "prompt";
    this.modalEl.empty();
    this.inputEl = this.modalEl.createEl("input", { cls: "prompt-input", type: "text" });
    this.inputEl.oninput = () => this.#suggest();
    this.resultContainerEl = this.modalEl.createDiv("prompt-results");
    chooseByKeys(this.scope, this.resultContainerEl, "is-selected");
  }
  onOpen() {
    this.#suggest();
  }
  setPlaceholder(text) {
    this.inputEl.placeholder = text;
  }
  setInstructions(instructions) {
    const text = instructions.map(({ command, purpose }) => `${command} ${purpose}`).join("   ");
    this.modalEl.createDiv({ cls: "prompt-instructions", text });
  }
  /** As in the app, `onClose` runs before the choice is reported. */
  selectSuggestion(value, event) {
    this.close();
    this.onChooseSuggestion(value, event);
  }
  async #suggest() {
    const values = await this.getSuggestions(this.inputEl.value);
    const list = this.resultContainerEl;
    list.empty();
    for (const value of values.slice(0, this.limit)) {
      const row = list.createDiv("suggestion-item");
      row.onclick = (event) => this.selectSuggestion(value, event);
      this.renderSuggestion(value, row);
    }
    list.firstChild?.addClass("is-selected");
    if (values.length === 0) list.createDiv({ cls: "suggestion-empty", text: this.emptyStateText });
  }
}

/** Matches whole typed words in any order, which is stricter than the app. */
export class FuzzySuggestModal extends SuggestModal {
  getSuggestions(query) {
    const words = query.toLowerCase().split(" ");
    return this.getItems()
      .filter((item) => words.every((word) => this.getItemText(item).toLowerCase().includes(word)))
      .map((item) => ({ item, match: { score: 0, matches: [] } }));
  }
  renderSuggestion({ item }, row) {
    row.setText(this.getItemText(item));
  }
  onChooseSuggestion({ item }, event) {
    this.onChooseItem(item, event);
  }
}

export class Notice {
  constructor(message, durationMs = 5000) {
    this.containerEl = document.querySelector(".notice-container").createDiv("notice");
    this.messageEl = this.containerEl.createDiv({ cls: "notice-message", text: message });
    this.containerEl.onclick = () => this.hide();
    if (durationMs > 0) setTimeout(() => this.hide(), durationMs);
  }
  setMessage(message) {
    this.messageEl.setText(message);
    return this;
  }
  hide() {
    this.containerEl.remove();
  }
}
