import { counted } from "../format";
import type { ProblemWording } from "../wording";

export const privacyProblems = {
  "note-excluded": ({ path }) =>
    `${path} is excluded in the settings, so nothing of it is sent to a model. Change the exclusions, or leave it out.`,
  "archive-withheld": ({ path }) =>
    `${path} is archived, and may have come from an excluded folder, so it is not sent. To use it, move it out of the archive and take "(archived)" off its name.`,
  "local-only": ({ path }) =>
    `${path} is for local models only, by its folder or by what it was written from, and this task's provider is not on this computer. Choose a local provider, or leave it out.`,
  "rule-folder-missing": ({ folder }) =>
    `A privacy rule names "${folder}", which is not in the vault. Its notes may be under another name, so nothing is sent. Correct or remove the rule in the privacy settings, or with "privacy moved OLD NEW" or "privacy forget OLD".`,
  "excluded-files-unreadable": ({ path }) =>
    `Obsidian's ${path}, which lists its excluded files, cannot be read, so nothing is sent. Mend that file in the vault's settings folder, or remove it.`,
  "rule-not-found": ({ folder }) =>
    `No privacy rule names "${folder}". Run "privacy" to see the rules.`,
  "folder-not-found": ({ folder }) =>
    `This vault has no folder "${folder}". Give its path from the vault's root.`,
  "less-private": ({ path, kept }) =>
    `Merging would move the text of ${path} into ${kept}, which more models may see. Keep ${path} instead, or put both notes under the same privacy rules.`,
} satisfies Partial<ProblemWording>;

export const privacy = {
  covers: (rule: string, notes: number) => `${rule}: ${counted(notes, "note")}`,
  missing: (folder: string) =>
    `This vault has no folder “${folder}”, so nothing is sent. Give its present path from the vault's root, or remove the rule.`,
  kinds: {
    "exclusions.folders": "Excluded folders",
    "exclusions.tags": "Excluded tags",
    "exclusions.properties": "Excluded properties",
    localOnlyFolders: "Folders for local models only",
    obsidian: "Obsidian's excluded files",
  },
  obsidianDesc:
    "Set under Files and links. They are left out too, unless you name one as a subject or a source.",
  none: "There are no privacy rules. Comments are never sent.",
  help: {
    privacy: "show each privacy rule and how many notes it covers",
    moved: "say what a rule's folder is called now",
    forget: "remove the rules on a folder that is gone",
  },
};
