import { fileChanges } from "../../../../src/core/changes/change-set";
import {
  savingEdits,
  sourceRefSchema,
  sourceText,
  takeIn,
} from "../../../../src/features/reading/intake";
import { openRazor } from "../../../support/open-razor";
import { tempVault } from "../../../support/temp-vault";

export const { signal } = new AbortController();

export const outside = (name: string, contents: string | Uint8Array) => {
  const bytes = Buffer.from(contents);
  return { name, size: bytes.length, bytes: async () => new Uint8Array(bytes) };
};

/** The product on a vault, with a task that only saves a source. */
export async function intakeOn(vault, options = {}) {
  const razor = await openRazor(vault, options);
  razor.handlers.push({
    taskType: "SaveSource",
    payload: sourceRefSchema,
    needs: [],
    run: async (ref) => ({ changes: fileChanges(...(await savingEdits(razor, ref))) }),
  });
  const take = (...inputs) => takeIn(razor, inputs, signal);
  const requestFor = (payload) => ({
    taskType: "SaveSource",
    label: "Save",
    targetId: payload.path,
    payload,
  });
  return {
    razor,
    vault,
    take,
    requestFor,
    async one(input) {
      const { sources, skipped } = await take(input);
      if (skipped[0]) throw new Error(razor.words.problem(skipped[0].problem));
      return sources[0];
    },
    problemOf: async (input) => (await take(input)).skipped[0]?.problem,
    textOf: (ref) => sourceText(razor, ref, signal),
    async save(ref) {
      const [task] = await razor.log.settle(
        await razor.jobs.start({ requests: [requestFor(ref)], runNow: true }),
      );
      return task;
    },
  };
}

export async function intake(files = {}, settings = {}, options = {}) {
  const vault = tempVault(files);
  const opened = await intakeOn(vault, options);
  await opened.razor.settings.update((current) => ({ ...current, ...settings }));
  return opened;
}
