import { setIcon, setTooltip } from "./icons";
import { Modal } from "./modals";

/** Has `then`, like the app's: awaiting a control, or returning one to a promise, never ends. */
class Control {
  constructor(protected el) {}
  then(callback) {
    callback(this);
    return this;
  }
  setDisabled(disabled) {
    this.disabled = this.el.disabled = disabled;
    return this;
  }
  setTooltip(text) {
    setTooltip(this.el, text);
    return this;
  }
}

class ValueControl extends Control {
  constructor(el, eventName) {
    super(el);
    el.addEventListener(eventName, () => this.changed?.(this.getValue()));
  }
  getValue() {
    return this.el.value;
  }
  setValue(value) {
    this.el.value = value;
    return this;
  }
  setPlaceholder(text) {
    this.el.placeholder = text;
    return this;
  }
  onChange(callback) {
    this.changed = callback;
    return this;
  }
}

export class TextComponent extends ValueControl {
  inputEl = this.el;
  constructor(parent) {
    super(parent.createEl("input", { type: "text" }), "input");
  }
}

export class SearchComponent extends TextComponent {}

export class TextAreaComponent extends ValueControl {
  inputEl = this.el;
  constructor(parent) {
    super(parent.createEl("textarea"), "input");
  }
}

export class DropdownComponent extends ValueControl {
  selectEl = this.el;
  constructor(parent) {
    super(parent.createEl("select", "dropdown"), "change");
  }
  addOption(value, text) {
    this.el.createEl("option", { value, text });
    return this;
  }
  addOptions(options) {
    for (const entry of Object.entries(options)) this.addOption(...entry);
    return this;
  }
}

export class SliderComponent extends ValueControl {
  sliderEl = this.el;
  constructor(parent) {
    super(parent.createEl("input", { cls: "slider", type: "range" }), "change");
  }
  getValue() {
    return this.el.valueAsNumber;
  }
  setLimits(min, max, step) {
    this.el.setAttrs({ min, max, step });
    return this;
  }
  setDynamicTooltip() {
    return this;
  }
}

export class ToggleComponent extends ValueControl {
  toggleEl = this.el.parentElement;
  constructor(parent) {
    super(
      parent.createEl("label", "checkbox-container").createEl("input", { type: "checkbox" }),
      "change",
    );
  }
  getValue() {
    return this.el.checked;
  }
  setValue(on) {
    this.el.checked = on;
    return this;
  }
}

export class ButtonComponent extends Control {
  buttonEl = this.el;
  constructor(parent) {
    super(parent.createEl("button"));
  }
  setButtonText(text) {
    this.el.setText(text);
    return this;
  }
  setIcon(icon) {
    setIcon(this.el, icon);
    return this;
  }
  setClass(name) {
    this.el.addClass(name);
    return this;
  }
  setCta() {
    return this.setClass("mod-cta");
  }
  setWarning() {
    return this.setClass("mod-warning");
  }
  setDestructive() {
    return this.setClass("mod-warning");
  }
  onClick(callback) {
    this.el.onclick = (event) => void callback(event);
    return this;
  }
}

export class ExtraButtonComponent extends ButtonComponent {
  extraSettingsEl = this.el;
  constructor(parent) {
    super(parent);
    this.setClass("clickable-icon");
  }
}

/** Its value is a secret's name. The dialog only resembles the app's. */
export class SecretComponent extends Control {
  constructor(app, parent) {
    super(parent.createEl("button", { text: "Link…" }));
    this.el.onclick = () => this.#ask(app);
  }
  setValue(name) {
    this.el.setText(name || "Link…");
    return this;
  }
  onChange(callback) {
    this.changed = callback;
    return this;
  }
  #ask(app) {
    const modal = new Modal(app).setTitle("Add secret");
    const [name, secret] = ["Secret name", "Secret value"].map((label) =>
      new TextComponent(modal.contentEl).setPlaceholder(label).setTooltip(label),
    );
    new ButtonComponent(modal.contentEl).setButtonText("Save").onClick(() => {
      app.secretStorage.setSecret(name.getValue(), secret.getValue());
      modal.close();
      this.setValue(name.getValue()).changed?.(name.getValue());
    });
    modal.open();
  }
}
