import * as controls from "./controls";
import { setTooltip } from "./icons";

export class Setting {
  components = [];

  constructor(parent) {
    this.settingEl = parent.createDiv("setting-item");
    this.infoEl = this.settingEl.createDiv("setting-item-info");
    this.nameEl = this.infoEl.createDiv("setting-item-name");
    this.descEl = this.infoEl.createDiv("setting-item-description");
    this.controlEl = this.settingEl.createDiv("setting-item-control");
  }
  then(callback) {
    callback(this);
    return this;
  }
  setName(name) {
    this.nameEl.setText(name);
    return this;
  }
  setDesc(description) {
    this.descEl.setText(description);
    return this;
  }
  setClass(name) {
    this.settingEl.addClass(name);
    return this;
  }
  setHeading() {
    return this.setClass("setting-item-heading");
  }
  setTooltip(text) {
    setTooltip(this.nameEl, text);
    return this;
  }
  setDisabled(disabled) {
    for (const component of this.components) component.setDisabled(disabled);
    return this;
  }
  addComponent(make) {
    this.components.push(make(this.controlEl));
    return this;
  }
}

for (const kind of [
  "Button",
  "ExtraButton",
  "Toggle",
  "Text",
  "TextArea",
  "Search",
  "Dropdown",
  "Slider",
]) {
  Setting.prototype[`add${kind}`] = function (build) {
    this.addComponent((parent) => new controls[`${kind}Component`](parent));
    build(this.components.at(-1));
    return this;
  };
}

export class SettingGroup {
  #group;
  #heading;

  constructor(parent) {
    this.#group = parent.createDiv("setting-group");
    this.#heading = new Setting(this.#group).setHeading();
    this.listEl = this.#group.createDiv("setting-items");
  }
  setHeading(text) {
    this.#heading.setName(text);
    return this;
  }
  addClass(...names) {
    this.#group.addClass(...names);
    return this;
  }
  addSetting(build) {
    build(new Setting(this.listEl));
    return this;
  }
  addExtraButton(build) {
    this.#heading.addExtraButton(build);
    return this;
  }
}
