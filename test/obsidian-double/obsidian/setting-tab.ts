import * as controls from "./controls";
import { requireApiVersion } from "./platform";
import { Setting, SettingGroup } from "./setting";

const evaluate = (value) => (typeof value === "function" ? value() : value);
const text = (parent, { placeholder = "" }) =>
  new controls.TextComponent(parent).setPlaceholder(placeholder);
const CONTROLS = {
  text,
  file: text,
  folder: text,
  number: (parent, control) =>
    text(parent, control).then(({ inputEl }) => (inputEl.type = "number")),
  textarea: (parent) => new controls.TextAreaComponent(parent),
  toggle: (parent) => new controls.ToggleComponent(parent),
  dropdown: (parent, { options }) => new controls.DropdownComponent(parent).addOptions(options),
  slider: (parent, { min, max, step }) =>
    new controls.SliderComponent(parent).setLimits(min, max, step),
  secret: (parent, _control, app) => new controls.SecretComponent(app, parent),
};

/** Draws `getSettingDefinitions()`. Search, reordering and imperative pages are left out. */
class Definitions {
  #cleanups = [];
  #refreshers = [];
  #trail = [];

  constructor(private tab) {}

  clear() {
    for (const cleanup of this.#cleanups.splice(0)) cleanup?.();
    this.#refreshers = [];
    this.tab.containerEl.empty();
  }
  refresh() {
    for (const refresh of this.#refreshers) refresh();
  }
  draw(trail = this.#trail) {
    this.clear();
    this.#trail = trail;
    const { containerEl, settingItems } = this.tab;
    const pageIn = (items, name) =>
      items.flatMap((i) => (i.type === "page" ? i : (i.items ?? []))).find((i) => i.name === name);
    const items = trail.reduce((all, name) => pageIn(all, name)?.items ?? [], settingItems);
    if (trail.length > 0) {
      const back = new controls.ButtonComponent(containerEl).setButtonText("Back");
      back.onClick(() => this.draw(trail.slice(0, -1)));
    }
    let loose = null;
    for (const item of items) {
      if (item.type === "group" || item.type === "list") {
        loose = null;
        this.#group(item);
      } else this.#row(item, (loose ??= new SettingGroup(containerEl)), 0);
    }
    this.refresh();
  }

  #group({ heading = "", cls, visible = true, extraButtons = [], items = [], ...list }) {
    const group = new SettingGroup(this.tab.containerEl).setHeading(heading);
    const button = (icon, label, action) => (b) =>
      b.setIcon(icon).setTooltip(label).onClick(action);
    if (cls) group.addClass(...cls.split(" "));
    this.#refreshers.push(() => group.listEl.parentElement.toggle(evaluate(visible)));
    for (const build of extraButtons) group.addExtraButton(build);
    const { addItem, onDelete, emptyState } = list;
    if (addItem)
      group.addExtraButton(button("plus", addItem.name, (e) => addItem.action(e.target)));
    if (items.length === 0 && emptyState) group.addSetting((row) => row.setDesc(emptyState));
    items.forEach((item, index) => {
      const row = this.#row(item, group, index);
      if (onDelete) row.addExtraButton(button("x", "Delete", () => onDelete(index)));
    });
  }

  #row(item, group, index) {
    const row = new Setting(group.listEl).setName(item.name).setDesc(item.desc ?? "");
    this.#refreshers.push(() => row.settingEl.toggle(evaluate(item.visible ?? true)));
    if (item.render) this.#cleanups.push(item.render(row, group));
    if (item.control) this.#control(row, item.control);
    const action =
      item.type === "page" ? () => this.draw([...this.#trail, item.name]) : item.action;
    if (action) {
      row.addExtraButton((b) => b.setIcon("chevron-right").setTooltip(item.name));
      row.settingEl.onclick = () => evaluate(item.disabled) || action(row.settingEl, index);
    }
    return row;
  }

  #control(row, control) {
    const { tab } = this;
    const component = CONTROLS[control.type](row.controlEl, control, tab.app);
    const error = row.infoEl.createDiv("setting-item-description mod-warning");
    component.setValue(tab.getControlValue(control.key) ?? control.defaultValue ?? "");
    component.onChange(async (typed) => {
      const value = control.type === "number" ? Number(typed) : typed;
      const message = await control.validate?.(value);
      error.setText(message || "");
      if (!message) await tab.setControlValue(control.key, value);
      this.refresh();
    });
    this.#refreshers.push(() => component.setDisabled(evaluate(control.disabled ?? false)));
  }
}

export class PluginSettingTab {
  containerEl = createDiv("vertical-tab-content");
  #definitions = new Definitions(this);

  constructor(
    public app,
    public plugin,
  ) {
    // Older apps lack these, so calling one unguarded fails here as it would there.
    if (!requireApiVersion("1.13.0")) this.update = this.refreshDomState = undefined;
  }
  display() {}
  hide() {
    this.#definitions.clear();
  }
  getSettingDefinitions() {
    return [];
  }
  getControlValue(key) {
    return this.plugin.settings?.[key];
  }
  setControlValue(key, value) {
    this.plugin.settings[key] = value;
    return this.plugin.saveData(this.plugin.settings);
  }
  update() {
    this.settingItems = this.getSettingDefinitions();
    if (this.containerEl.isConnected && this.settingItems.length > 0) this.#definitions.draw();
  }
  refreshDomState() {
    this.#definitions.refresh();
  }
  /** The host's way in. Definitions are those of the last `update`, first called on registration. */
  showInHost(parent) {
    parent.append(this.containerEl);
    if (this.settingItems?.length > 0) this.#definitions.draw([]);
    else this.display();
  }
}
