import type { ModelGate } from "../models/gate";
import { isLocal } from "../models/profile";
import { buildMessages } from "../models/prompt";
import type { NoteCatalog } from "../notes/catalog";
import type { Privacy } from "../notes/privacy";
import { maskLinks } from "../notes/withheld-links";
import type { AskModel } from "../queue/ask-model";
import type { PromptName, Prompts } from "./prompts";
import type { Providers } from "./providers";

export interface AskerParts {
  readonly gate: ModelGate;
  readonly providers: Providers;
  readonly prompts: Prompts;
  readonly privacy: Privacy;
  readonly catalog: NoteCatalog;
}

/** Whether a link in any of these notes would name something that this model may not see. */
export const withheldFrom =
  ({ catalog, privacy }: AskerParts, notes: readonly string[], toLocalModel: boolean) =>
  async (target: string): Promise<boolean> => {
    const { links } = await catalog.index();
    const reached = new Set(["", ...notes].flatMap((from) => links.resolve(target, from) || []));
    if (reached.size === 0) return privacy.namesWithheldFolder(target, toLocalModel);
    for (const path of reached) if (!(await privacy.allows(path, toLocalModel))) return true;
    return false;
  };

/** Joins a task's question to the user's prompt and profile, and sends it through the gate. */
export const modelAsker =
  (parts: AskerParts): AskModel<PromptName> =>
  ({ task, signal, trace, once }, question) =>
    once(question.step, async () => {
      const { gate, providers, prompts, privacy } = parts;
      const { prompt, variables, notes, maxOutputTokens } = question;
      const profile = providers.profileFor(task.taskType);
      await privacy.assertSendable(notes, isLocal(profile));
      const isWithheld = withheldFrom(parts, notes, isLocal(profile));
      const { hide, restore } = await maskLinks(Object.values(question.data), isWithheld);
      const [data, schema] = [hide(question.data), hide(question.schema)];
      const check: typeof question.check = (value) => {
        const checked = question.check(restore(value));
        // The errors go back to the model with the next attempt.
        return checked.ok ? checked : hide(checked);
      };
      const messages = buildMessages(prompts.get(prompt), { variables, data }, schema);
      const asked = { profile, messages, schemaName: prompt, schema, check, maxOutputTokens };
      return providers.observe(profile, signal, gate.ask({ ...asked, signal, trace }));
    });
