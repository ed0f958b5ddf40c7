import {
  PluginSettingTab,
  SettingGroup,
  type App,
  type Plugin,
  type Setting,
  type SettingDefinitionItem,
} from "obsidian";
import type { Workbench } from "../../../workbench/workbench";
import { budgetGroup } from "./budget-rows";
import { consistencyGroup } from "./consistency-rows";
import { duplicateGroup } from "./duplicate-rows";
import { labelInput } from "./elements";
import { factGroup } from "./fact-rows";
import { forgeGroup } from "./forge-rows";
import { lessonGroup } from "./lesson-rows";
import { ModelDownload } from "./model-download";
import { noteGroups } from "./note-rows";
import { promptGroup } from "./prompt-rows";
import { providerGroup } from "./provider-rows";
import { panelOf, type Group, type Panel, type Row } from "./rows";

const GROUP_CLASS = "razor-settings";

export class RazorSettingTab extends PluginSettingTab {
  private readonly panel: Panel;
  private readonly download: ModelDownload;
  /** Of the rows that `display` drew. */
  private readonly closers: (() => void)[] = [];

  constructor(app: App, plugin: Plugin, workbench: Workbench) {
    super(app, plugin);
    this.panel = panelOf(app, workbench);
    this.download = new ModelDownload(workbench.razor.embeddings);
    plugin.register(() => this.download.cancel());
  }

  /** No row is a `control`: those would save by `saveData`, past our validation. */
  override getSettingDefinitions(): SettingDefinitionItem[] {
    return this.groups().map(({ heading, rows }) => ({
      type: "group",
      heading,
      cls: GROUP_CLASS,
      items: rows.map((row) => ({
        name: row.name,
        desc: row.desc,
        render: (setting: Setting) => this.draw(row, setting),
      })),
    }));
  }

  /** Apps before 1.13 call this instead. */
  override display(): void {
    this.closeRows();
    this.containerEl.empty();
    for (const { heading, rows } of this.groups()) {
      const group = new SettingGroup(this.containerEl).setHeading(heading).addClass(GROUP_CLASS);
      for (const row of rows) {
        group.addSetting((setting) => {
          this.closers.push(this.draw(row, setting.setName(row.name).setDesc(row.desc ?? "")));
        });
      }
    }
  }

  override hide(): void {
    this.closeRows();
    super.hide();
  }

  private groups(): Group[] {
    const { panel } = this;
    return [
      providerGroup(panel),
      budgetGroup(panel),
      ...noteGroups(panel),
      promptGroup(panel),
      duplicateGroup(panel, this.download),
      factGroup(panel),
      consistencyGroup(panel),
      lessonGroup(panel),
      forgeGroup(panel),
    ];
  }

  /** Keeps the row current until the returned function is called. */
  private draw(row: Row, setting: Setting): () => void {
    const { refresh, close } = row.draw(setting);
    labelInput(setting);
    refresh?.();
    const unsubscribe = this.panel.razor.subscribe((change) => {
      if (change === "settings") refresh?.();
    });
    return () => {
      unsubscribe();
      close?.();
    };
  }

  private closeRows(): void {
    for (const close of this.closers.splice(0)) close();
  }
}
