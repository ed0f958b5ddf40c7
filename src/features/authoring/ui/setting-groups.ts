import { checkNamingTemplate, noteNameOf } from "../../../core/notes/names";
import { nearestLanguage } from "../../../core/ports/language-tag";
import type { SettingGroup } from "../../../workbench/feature";
import type { Workbench } from "../../../workbench/workbench";
import { placeOf } from "../naming";
import { authoringWords } from "../words";

export function settingGroups({ razor, words }: Workbench): SettingGroup[] {
  const { heading, naming, namingExample, context } = authoringWords(words).settings;
  const example = (typed: string): string => {
    const { exampleName: name } = authoringWords(nearestLanguage(razor.noteLanguage)).settings;
    const template = checkNamingTemplate(typed) ? typed : undefined;
    const { path } = placeOf(razor, { name, english: "Entropy", nodeType: "Entity" }, template);
    return namingExample(`${noteNameOf(path)}.md`);
  };
  return [
    {
      heading,
      rows: [
        { ...naming, key: "namingTemplate", example },
        { ...context, key: "vaultContext" },
      ],
    },
  ];
}
