import { wordingOf } from "../../ports/problem";
import { counted } from "../format";

export const privacyProblems = wordingOf({
  "note-excluded": ({ path }) =>
    `${path} is excluded in the settings, so nothing of it is sent to a model. Change the exclusions, or leave it out.`,
  "archive-withheld": ({ path }) =>
    `${path} is archived, and may have come from an excluded folder, so it is not sent. To use it, move it out of the archive and take "(archived)" off its name.`,
  "local-only": ({ path }) =>
    `${path} is for local models only, by its folder or by what it was written from, and this task's provider is not on this computer, or passes its requests on. Choose a local provider, or leave it out.`,
  "rule-folder-missing": ({ folder }) =>
    `A privacy rule names "${folder}", which is not in the vault. Its notes may be under another name, so nothing is sent. Correct or remove the rule in the privacy settings, or with "privacy moved OLD NEW" or "privacy forget OLD".`,
  "rule-folder-replaced": ({ folder, now }) =>
    `The folder that the privacy rule "${folder}" was set on is now "${now}", and another has its name, so nothing is sent. Add a rule for "${now}". If its notes are no longer private, remove the rule "${folder}" and enter it again.`,
  "other-vault": ({ path }) =>
    `${path} lies in another vault too, whose privacy rules keep it back or cannot be read. Work on it from that vault, or leave it out.`,
  "queued-for-another": ({ server, provider }) =>
    `This task was queued for ${server || "the built-in model"}, so it is not sent to provider “${provider}”. Retry it with the same flags, or with --provider to choose another; or cancel it and start again.`,
  "excluded-files-unreadable": ({ path }) =>
    `Obsidian's ${path}, which lists its excluded files, cannot be read, so nothing is sent. Mend that file in the vault's settings folder. Removing it would drop that list too.`,
  "rule-not-found": ({ folder }) =>
    `No privacy rule names "${folder}". Run "privacy" to see the rules.`,
  "folder-not-found": ({ folder }) =>
    `This vault has no folder "${folder}". Give its path from the vault's root.`,
  "less-private": ({ path, kept }) =>
    `Merging would move the text of ${path} into ${kept}, which more models may see. Keep ${path} instead, or put both notes under the same privacy rules.`,
});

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
};
