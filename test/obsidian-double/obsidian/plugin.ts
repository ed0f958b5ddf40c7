import { Component } from "./events";
import { iconButton } from "./icons";
import { requireApiVersion } from "./platform";

export class Plugin extends Component {
  constructor(
    public app,
    public manifest,
  ) {
    super();
    if (!requireApiVersion("1.12.2")) this.registerCliHandler = undefined;
  }

  async loadData() {
    const { adapter } = this.app.vault;
    const path = `${this.manifest.dir}/data.json`;
    return (await adapter.exists(path)) ? JSON.parse(await adapter.read(path)) : null;
  }
  saveData(data) {
    return this.app.vault.adapter.write(
      `${this.manifest.dir}/data.json`,
      JSON.stringify(data, null, 2),
    );
  }
  addCommand(command) {
    const { id, name } = this.manifest;
    const named = { ...command, id: `${id}:${command.id}`, name: `${name}: ${command.name}` };
    this.#claim(this.app.commands, named.id, named);
    return named;
  }
  removeCommand(id) {
    this.app.commands.delete(`${this.manifest.id}:${id}`);
  }
  registerCliHandler(command, _description, _flags, handler) {
    this.#claim(this.app.cliHandlers, command, handler);
  }
  /** A leaf outlives its plugin, and stays deferred after a reload until it is revealed. */
  registerView(type, make) {
    const { workspace } = this.app;
    this.#claim(workspace.viewTypes, type, make);
    this.register(() => workspace.getLeavesOfType(type).forEach((leaf) => leaf.defer()));
  }
  addRibbonIcon(icon, title, callback) {
    return this.#own(
      iconButton(document.querySelector(".workspace-ribbon"), icon, title, callback),
    );
  }
  addStatusBarItem() {
    return this.#own(document.querySelector(".status-bar").createDiv("status-bar-item"));
  }
  addSettingTab(tab) {
    this.#claim(this.app.settingTabs, this.manifest.id, tab);
    tab.update?.();
  }
  registerEditorExtension(extension) {
    this.register(this.app.workspace.updateOptions);
    this.#join(this.app.editorExtensions, extension);
    this.app.workspace.updateOptions();
  }
  registerMarkdownPostProcessor(processor) {
    this.#join(this.app.postProcessors, processor);
    return processor;
  }

  #claim(registry, key, value) {
    if (registry.has(key)) throw new Error(`"${key}" is already registered`);
    registry.set(key, value);
    this.register(() => registry.delete(key));
  }
  #join(set, member) {
    set.add(member);
    this.register(() => set.delete(member));
  }
  #own(element) {
    this.register(() => element.remove());
    return element;
  }
}
