import { folder } from "../../core/notes/folder-setting";
import type { Feature } from "../../workbench/feature";
import { addTask } from "./add-task";
import { commands } from "./commands";
import { openTypes } from "./ui/types-dialog";
import { views } from "./ui/views";
import { typeWords } from "./words";

declare module "../../core/settings/settings" {
  interface Settings {
    typesFolder: string;
  }
}

/** Lets the user see, add and confirm the types that the core's registry reads. */
export const types = {
  order: 12,
  words: typeWords,
  settings: { typesFolder: folder.default("Concepts/Types") },
  tasks: [addTask],
  hooks: (razor) => ({
    async status({ words }) {
      const { unconfirmed } = await razor.types.load();
      const say = typeWords(words);
      const items = unconfirmed.map(({ id, note }) => `${note.path}: ${say.toConfirm(id)}`);
      return {
        title: say.unconfirmed,
        items,
        json: { unconfirmedTypes: unconfirmed.map(({ note }) => note.path) },
      };
    },
  }),
  commands,
  settingGroups(workbench) {
    const { title, settings } = typeWords(workbench.words);
    const manage = { ...settings.manage, run: () => openTypes(workbench) };
    return [{ heading: title, rows: [manage, { key: "typesFolder", ...settings.folder }] }];
  },
  views,
} satisfies Feature;
