import type { ModelGate } from "../models/gate";
import { isLocal } from "../models/profile";
import { buildMessages } from "../models/prompt";
import type { Privacy } from "../notes/privacy";
import type { AskModel } from "../queue/ask-model";
import type { PromptName, Prompts } from "./prompts";
import type { Providers } from "./providers";

export interface AskerParts {
  readonly gate: ModelGate;
  readonly providers: Providers;
  readonly prompts: Prompts;
  readonly privacy: Privacy;
}

/** Joins a task's question to the user's prompt and profile, and sends it through the gate. */
export const modelAsker =
  ({ gate, providers, prompts, privacy }: AskerParts): AskModel<PromptName> =>
  ({ task, signal, trace, once }, question) =>
    once(question.step, async () => {
      const { prompt, schema, check, maxOutputTokens } = question;
      const profile = providers.profileFor(task.taskType);
      await privacy.assertSendable(question.notes, isLocal(profile));
      const messages = buildMessages(prompts.get(prompt), question, schema);
      const asked = { profile, messages, schemaName: prompt, schema, check, maxOutputTokens };
      return providers.observe(profile, signal, gate.ask({ ...asked, signal, trace }));
    });
