import { echoesIn } from "../models/echoes";
import type { ModelGate } from "../models/gate";
import { assertCapable, isLocal, type ProviderProfile } from "../models/profile";
import { buildMessages } from "../models/prompt";
import type { NoteCatalog } from "../notes/catalog";
import { withoutBlanks } from "../notes/folder-setting";
import type { Privacy } from "../notes/privacy";
import { keepingAddressesOf } from "../notes/web-addresses";
import { maskLinks } from "../notes/withheld-links";
import { mapStrings } from "../ports/json";
import type { AskModel, Question } from "../queue/ask-model";
import type { TaskContext } from "../queue/task-handler";
import { payerOf, type Governor } from "./governor";
import type { PromptName, Prompts } from "./prompts";
import type { Providers } from "./providers";

export interface AskerParts {
  readonly gate: ModelGate;
  readonly providers: Providers;
  readonly governor: Governor;
  readonly prompts: Prompts;
  readonly privacy: Privacy;
  readonly catalog: NoteCatalog;
}

/** What the user has taught, for one question. */
export interface Guidance {
  /** Joins the instruction, so it must be the product's own words. */
  readonly instruction: string;
  /** Goes before the question's own data. */
  readonly data: Readonly<Record<string, string>>;
  /** The notes whose text is in `data`. */
  readonly notes: readonly string[];
}

export type PromptContext = (
  context: TaskContext,
  question: Question<PromptName, unknown>,
  profile: ProviderProfile,
) => Promise<Guidance | null>;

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

async function askProfile<Reply>(
  parts: AskerParts,
  { task, signal, trace }: TaskContext,
  question: Question<PromptName, Reply>,
  profile: ProviderProfile,
  guidance: Guidance | null,
): Promise<Reply> {
  const { gate, providers, prompts, privacy } = parts;
  const { prompt, variables, maxOutputTokens, maxAttempts, room } = question;
  // The queue has checked the task's own profile, but the user may have chosen another since.
  assertCapable(profile, "chat");
  const notes = [...question.notes, ...(guidance?.notes ?? [])];
  const material = { ...guidance?.data, ...question.data };
  await privacy.assertSendable(notes, isLocal(profile));
  const isWithheld = withheldFrom(parts, notes, isLocal(profile));
  const { hide, restore } = await maskLinks(Object.values(material), isWithheld);
  const [data, schema] = [hide(material), hide(question.schema)];
  const template = prompts.get(prompt);
  const instruction = withoutBlanks([template.instruction, guidance?.instruction ?? ""]).join(
    "\n\n",
  );
  const messages = buildMessages({ ...template, instruction }, { variables, data }, schema);
  const withoutInvented = keepingAddressesOf(messages.map(({ content }) => content));
  const check: typeof question.check = (value) => {
    const checked = question.check(restore(mapStrings(value, withoutInvented)));
    // The errors go back to the model with the next attempt.
    if (!checked.ok) return hide(checked);
    const errors = question.mayEcho ? [] : echoesIn(schema, value, Object.values(data));
    return errors.length > 0 ? { ok: false, errors } : checked;
  };
  const asked = { profile, messages, schemaName: prompt, schema, check, maxOutputTokens };
  const call = { ...asked, payer: payerOf(task), maxAttempts, room, signal, trace };
  return providers.observe(profile, signal, gate.ask(call));
}

/** Joins a task's question to the user's prompt, profile and budget, and sends it through the gate. */
export const modelAsker =
  (parts: AskerParts, promptContext: PromptContext): AskModel<PromptName> =>
  (context, question) =>
    context.once(question.step, () => {
      const { providers, governor } = parts;
      const { providerId } = question;
      const chosen = providerId
        ? providers.get(providerId)
        : providers.profileFor(context.task.taskType);
      return governor.withProfile(context, chosen, async (profile) =>
        askProfile(
          parts,
          context,
          question,
          profile,
          await promptContext(context, question, profile),
        ),
      );
    });
