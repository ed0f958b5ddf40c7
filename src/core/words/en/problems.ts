import type { CapScope } from "../../budget/caps";
import { wordingOf } from "../../ports/problem";
import type { SettingRule } from "../../settings/settings";
import { counted, listOf, megabytes } from "../format";
import { amount } from "./budget";
import { pdfProblems } from "./pdf-problems";
import { serviceProblems } from "./service-problems";
import { typeProblems } from "./type-problems";

const SETTING_RULES: Readonly<Record<string, string>> = {
  address: "it must be a web address, with no password in it",
  contact: "it must be one email or web address, in ASCII, with no spaces or brackets",
  folder: 'use a folder inside the vault, with no leading dot and none of : * ? " < > | # ^ [ ]',
  archive: "the archive needs a folder of its own, with none of the types' folders inside it",
  template: "it must contain {{name}}, and may also use {{english}} and {{type}}",
  language: "give a language tag such as de, ja or pt-BR, or auto or input",
} satisfies Record<SettingRule, string>;

const CAPS: Record<CapScope, readonly [string, string]> = {
  day: ["today's budget", "Raise the cap or wait until tomorrow"],
  month: ["this month's budget", "Raise the cap or wait until next month"],
  group: ["this job's budget", "Raise the cap"],
  run: ["this run's budget", "Allow more with --max-tokens or --max-usd"],
};

/** What goes wrong with the vault, the queue, the budget or a privacy rule. */
const vaultProblems = wordingOf({
  unexpected: ({ detail }) =>
    `Something unexpected went wrong: ${detail}. Try again, and report it if it repeats.`,
  "outside-vault": ({ path }) =>
    `"${path}" is outside the vault or in a hidden folder. Use a path inside the vault.`,
  "not-utf8": ({ path }) =>
    `${path} is not UTF-8 text, so it was left alone. Save it as UTF-8, then try again.`,
  "note-too-large": ({ path, limitBytes }) =>
    `${path} is over the limit of ${megabytes(limitBytes)} for a note. Split it into smaller notes.`,
  "file-error": ({ path, detail }) =>
    `The disk refused access to ${path} (${detail}). Check its permissions and the free space, then try again.`,
  "reply-too-large": ({ limitBytes }) =>
    `The reply was over the limit of ${megabytes(limitBytes)}. Check that the address is a model server.`,

  "damaged-file": ({ path, keptAs, detail }) =>
    `The stored file ${path} is damaged (${detail}). It was set aside as ${keptAs} in the plugin's folder. Repair it and move it back, or try again to go on without it.`,
  "needs-repair": ({ path, cause, detail }) => {
    const what = {
      unreadable: `is damaged (${detail}). Mend it by hand`,
      missing: "is missing, and it held privacy rules or caps. Put it back",
      rewound:
        "was replaced by an older version, or one from a device that had not synced, and has lost a privacy rule or a cap. Bring the right one back",
      "set-aside": `was once damaged and moved to ${detail}, so its privacy rules or caps may be lost. Mend it and move it back`,
    }[cause];
    return `Nothing is sent, because ${path} in the plugin's folder ${what}, or restore or reset it in the sidebar's Status tab or with "cognitive-razor repair".`;
  },
  "no-good-copy": ({ path }) =>
    `There is no good copy of ${path} to restore. Mend it by hand, take it from git or a backup, or reset it.`,
  "newer-format": ({ path, version }) =>
    `${path} was written by a newer Cognitive Razor (format ${version}) and was left untouched. Update to open it.`,
  "vault-busy": ({ device, processId }) =>
    `Another Cognitive Razor is working on this vault (${device}${processId === null ? "" : `, process ${processId}`}). Try again when it has finished. If it crashed, that takes half a minute at most.`,
  "claim-lost": () =>
    "Another Cognitive Razor took over this vault while this one was asleep. Resume the task when the other has finished.",

  overlap: ({ paths }) =>
    `${listOf(paths)} changed since, in the very text that this task would change. Nothing was written. Choose which text to keep.`,
  "write-interrupted": ({ paths }) =>
    `A write was interrupted, and ${listOf(paths)} is now neither as before nor as planned. Choose whether to keep it as it is or restore it.`,
  "file-copy-missing": ({ path }) =>
    `The copy that was kept for ${path} has expired or was deleted. Nothing was written. Read its source again.`,
  "snapshot-missing": () =>
    "This task's snapshot is gone: it was undone already, or is older than the retention period.",

  "paused-by-user": () => "Paused by you.",
  interrupted: () =>
    "Interrupted when the program closed. Resume it to go on; replies that arrived are not paid for again.",
  cancelled: () => "Cancelled.",
  "queue-full": ({ limit }) =>
    `The queue holds at most ${limit.toLocaleString("en")} tasks. Let some finish or cancel some, then try again.`,
  "task-not-found": ({ taskId }) =>
    `There is no task "${taskId}" here. Take the id from the queue or the history.`,
  "task-not-held": ({ taskId }) => `${taskId} is not waiting for a decision.`,
  "unknown-task-type": ({ taskType }) =>
    `This version does not know tasks of type ${taskType}. Update, or cancel the task.`,
  "not-undoable": ({ taskId }) =>
    `${taskId} has nothing to undo: it wrote nothing, or was undone already.`,
  "nothing-to-undo": () => "There is nothing to undo.",
  "nothing-to-redo": () => "There is no undo to take back.",

  "note-not-found": ({ name }) =>
    `No note "${name}" is in the vault. Check the name, or give its path.`,
  "note-archived": ({ path }) => `${path} is in the archive. Move it out to work on it.`,
  "note-ambiguous": ({ name, paths }) =>
    `"${name}" could mean ${listOf(paths)}. Give the path of one.`,
  "not-a-node": ({ path }) => `${path} is an ordinary note, with no nodeId among its properties.`,
  ...typeProblems,
  "bad-node-property": ({ path, key, allowed, lostType }) =>
    lostType
      ? `${path} is of the type ${lostType}, which is not defined, so no sections can be written for it. Restore or mend its type note, or make nodeType one of ${allowed.join(", ")}.`
      : `In ${path}, ${key} must be one of ${allowed.join(", ")}. Correct it, then try again.`,
  "duplicate-node-id": ({ paths }) =>
    `${listOf(paths)} have the same nodeId, as when a note is copied. Remove or change it in the copy, then try again.`,

  "empty-input": () => "Nothing was typed. Type some text, then try again.",
  "input-too-long": ({ limit }) =>
    `That is over the limit of ${limit.toLocaleString("en")} characters. Shorten it.`,
  "check-not-failed": () =>
    "This proposal has not failed a check, so there is nothing to overrule. Review it as usual.",
  "review-needed": ({ loses, changesCode, verdict, isOverruled }) => {
    if (isOverruled)
      return "You overruled the proposal's failed consistency check. Review it before anything is written.";
    if (verdict === "fail")
      return "The proposal failed its consistency check, so nothing was written. Fix what the report lists, then check again.";
    if (changesCode)
      return "The proposal changes what a query or script of yours does. Review it before anything is written.";
    if (loses)
      return "The proposal drops some of your text, or may change a fact. Review it before anything is written.";
    return `The proposal is ready${verdict === "warn" ? ", with warnings" : ""}. Review it before anything is written.`;
  },
  "likely-duplicate": ({ path, others }) =>
    `The body for ${path} says much the same as ${listOf(others)}, so it is saved but not written. Merge it into that note, write it anyway or discard it.`,
  "body-held": ({ name }) =>
    `A body for ${name} is already saved and waits for you. Review it, then merge, write or discard it.`,
  "part-strands-link": ({ path, link }) =>
    `Accepting only these changes would break the link to ${link} in ${path}, so nothing was written. Accept or leave out the changes to that section together.`,
  "review-indivisible": () =>
    "This change spans several files, so it cannot be taken in part. Accept all of it or none.",

  "no-provider": () => "No model is chosen on this device. Choose a provider in the settings.",
  "provider-not-found": ({ provider }) =>
    `There is no provider "${provider}" in the settings. Add it, or choose another.`,
  "missing-capability": ({ provider, capability }) =>
    `The provider "${provider}" lacks the capability "${capability}". Choose another for this task, or add the capability to its profile.`,
  "invalid-setting": ({ key, detail }) =>
    `The setting ${key} was not changed: ${SETTING_RULES[detail] ?? detail}.`,

  "broken-frontmatter": ({ path, line, detail }) =>
    `The properties of ${path} cannot be read at line ${line}: ${detail}. Correct that line, then try again.`,
  "stray-properties": ({ path }) =>
    `Obsidian does not read the properties of ${path}, so nothing was changed. Remove the blank space before the opening "---", check that a line of "---" closes them, then try again. If those lines are ordinary text, put a heading above them.`,
  "entangled-properties": ({ path, keys }) =>
    `Setting ${keys.join(", ")} in ${path} would disturb its other properties, so nothing was changed. Write each property as "name: value" on its own line, without YAML anchors or nested properties, then try again.`,
  "text-has-properties": () =>
    "The new text begins with properties that differ from the note's, and only its body can be replaced. Take them out of the text, and edit them in the note.",
  "text-not-safe": () =>
    "The new text has code, comments or HTML so tangled that it could not be made safe, so nothing was written. Close its fences and comments, or ask again.",

  "budget-exceeded": ({ scope, unit, limit, spent, needed }) =>
    `The next call could take up to ${amount(unit, needed)}, and ${CAPS[scope][0]} of ${amount(unit, limit)} has ${amount(unit, Math.max(0, limit - spent))} left, so it was not made. ${CAPS[scope][1]}, then resume.`,
  "count-not-kept": ({ detail }) =>
    `A cap is set, but this device cannot keep its own count of spending (${detail}), so nothing was sent. Make that folder writable, or name another in RAZOR_STATE_DIR, then resume.`,
  "limit-ignored": ({ provider, model, billed, isChat }) =>
    `${model} once billed ${amount("tokens", billed)} for a call, more than it was allowed, so a cap or a workflow's budget cannot be kept with it and nothing was sent. ${isChat ? `Raise the context size of provider “${provider}” to the most that the model can bill for one call, which each call will then reserve. Or choose` : "Choose"} another model, or raise or remove the limit.`,
  "search-unbounded": ({ model }) =>
    `${model} runs and bills as many web searches as it likes, so a cap in dollars cannot be kept and nothing was sent. Choose another evidence source (Wikipedia, SearXNG or a folder of notes), or remove the caps in dollars.`,
  "cost-unbounded": ({ provider, model, cause }) =>
    `${model} ${cause === "reasoning" ? "bills reasoning" : "runs and bills web searches"} that no request can limit, so a cap cannot be kept and nothing was sent. Give provider “${provider}” a model that does not ${cause === "reasoning" ? "reason" : "search"} by itself, choose another provider, or remove the caps.`,
  "price-too-low": ({ provider, model }) =>
    `Every host of ${model} at “${provider}” asks more than the price that you gave it, so the cap in dollars could not be kept and nothing was billed. Correct its price.`,
  "price-unknown": ({ model }) =>
    `The price of ${model} is unknown, so a budget in dollars cannot be kept and nothing was sent. Add it to the price table, or cap tokens instead.`,

  "note-excluded": ({ path, isQuoting }) =>
    isQuoting
      ? `${path} quotes a note that is excluded in the settings, so nothing of it is sent to a model. Remove the quotation and its link, or change the exclusions.`
      : `${path} is excluded in the settings, so nothing of it is sent to a model. Change the exclusions, or leave it out.`,
  "archive-withheld": ({ path }) =>
    `${path} is archived, and may have come from an excluded folder, so it is not sent. To use it, move it out of the archive and take "(archived)" off its name.`,
  "local-only": ({ path }) =>
    `${path} is for local models only, by its folder, by what it was written from or by a note that embeds it, and this task's provider is not on this computer, or passes its requests on. Choose a local provider, or leave it out.`,
  "origin-unknown": ({ path, link }) =>
    `${path} draws on [[${link}]], which is not in the vault and may be a private note under another name. So it goes to no remote model. Correct or remove that link, or choose a local provider.`,
  "rule-folder-missing": ({ folder }) =>
    `A privacy rule names "${folder}", which is not in the vault. Its notes may be under another name, so nothing is sent. Correct or remove the rule in the privacy settings, or with "privacy moved OLD NEW" or "privacy forget OLD".`,
  "rule-folder-replaced": ({ folder, now }) =>
    `The folder that the privacy rule "${folder}" was set on is now "${now}", and another has its name, so nothing is sent. Add a rule for "${now}". If its notes are no longer private, remove the rule "${folder}" and enter it again.`,
  "excluded-folder-gone": ({ folder }) =>
    `"${folder}" is among Obsidian's excluded files, and has been renamed or deleted. Its notes may be under another name, so nothing is sent. Correct or remove that entry in Obsidian's settings, under Files and links (userIgnoreFilters in app.json).`,
  "excluded-match-moved": ({ filter, moved, lostFolders }) =>
    `${filter} is among Obsidian's excluded files. ${moved.length > 0 ? `It no longer covers what is now ${listOf(moved)}. ` : ""}${lostFolders > 0 ? `It covered ${counted(lostFolders, "folder")} that can no longer be found, whose notes may be under another name. ` : ""}So nothing is sent. Correct that entry in Obsidian's settings, under Files and links, or accept the change in the Status tab or with: cognitive-razor privacy accept`,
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

export const problems = { ...vaultProblems, ...pdfProblems, ...serviceProblems };
