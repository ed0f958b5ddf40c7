import { wordingOf } from "../../ports/problem";
import type { SettingRule } from "../../settings/settings";
import { listOf, megabytes } from "../format";

const SETTING_RULES: Readonly<Record<string, string>> = {
  address: "it must be a web address, with no password in it",
  contact: "it must be one email or web address, in ASCII, with no spaces or brackets",
  folder: 'use a folder inside the vault, with no leading dot and none of : * ? " < > | # ^ [ ]',
  archive: "the archive needs a folder of its own, with none of the types' folders inside it",
  template: "it must contain {{name}}, and may also use {{english}} and {{type}}",
} satisfies Record<SettingRule, string>;

export const coreProblems = wordingOf({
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
  "note-ambiguous": ({ name, paths }) =>
    `"${name}" could mean ${listOf(paths)}. Give the path of one.`,
  "not-a-node": ({ path }) => `${path} is an ordinary note, with no nodeId among its properties.`,
  "bad-node-property": ({ path, key, allowed }) =>
    `In ${path}, ${key} must be one of ${allowed.join(", ")}. Correct it, then try again.`,
  "duplicate-node-id": ({ paths }) =>
    `${listOf(paths)} have the same nodeId, as when a note is copied. Remove or change it in the copy, then try again.`,

  "empty-input": () => "Nothing was typed. Type some text, then try again.",
  "input-too-long": ({ limit }) =>
    `That is over the limit of ${limit.toLocaleString("en")} characters. Shorten it.`,
  "review-needed": ({ loses, changesCode, verdict }) => {
    if (verdict === "fail")
      return "The proposal failed its consistency check, so nothing was written. Fix what the report lists, then check again.";
    if (changesCode)
      return "The proposal changes what a query or script of yours does. Review it before anything is written.";
    if (loses) return "The proposal drops some of your text. Review it before anything is written.";
    return `The proposal is ready${verdict === "warn" ? ", with warnings" : ""}. Review it before anything is written.`;
  },
  "review-indivisible": () =>
    "This change spans several files, so it cannot be taken in part. Accept all of it or none.",

  "no-provider": () => "No model is chosen on this device. Choose a provider in the settings.",
  "provider-not-found": ({ provider }) =>
    `There is no provider "${provider}" in the settings. Add it, or choose another.`,
  "missing-capability": ({ provider, capability }) =>
    `The provider "${provider}" lacks the capability "${capability}". Choose another for this task, or add the capability to its profile.`,
  "invalid-setting": ({ key, detail }) =>
    `The setting ${key} was not changed: ${SETTING_RULES[detail] ?? detail}.`,
});
