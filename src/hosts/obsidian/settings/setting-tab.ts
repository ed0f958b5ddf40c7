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
import { labelInput } from "./elements";
import { embeddingGroup } from "./embedding-rows";
import { featureGroups } from "./feature-rows";
import { ModelDownload } from "./model-download";
import { noteGroups } from "./note-rows";
import { promptGroup } from "./prompt-rows";
import { providerGroup } from "./provider-rows";
import { panelOf, type Group, type Row, type SettingsPage } from "./rows";

const GROUP_CLASS = "razor-settings";

export function settingGroups(panel: SettingsPage, download: ModelDownload): Group[] {
  const all = [
    providerGroup(panel),
    budgetGroup(panel),
    ...noteGroups(panel),
    promptGroup(panel),
    embeddingGroup(panel, download),
    ...featureGroups(panel),
  ];
  return [...new Set(all.map(({ heading }) => heading))].map((heading) => ({
    heading,
    rows: all.flatMap((group) => (group.heading === heading ? group.rows : [])),
  }));
}

export class RazorSettingTab extends PluginSettingTab {
  private readonly panel: SettingsPage;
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
    return settingGroups(this.panel, this.download).map(({ heading, rows }) => ({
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
    for (const { heading, rows } of settingGroups(this.panel, this.download)) {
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
