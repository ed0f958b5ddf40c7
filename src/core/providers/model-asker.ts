import { echoesIn } from "../models/echoes";
import type { ModelGate } from "../models/gate";
import { assertCapable, type ProviderProfile } from "../models/profile";
import { buildMessages } from "../models/prompt";
import type { NoteCatalog } from "../notes/catalog";
import { withoutBlanks } from "../notes/folder-setting";
import { withoutInventedReferences } from "../notes/references/invented";
import { plainText } from "../notes/sentences";
import type { Privacy } from "../privacy/privacy";
import { THE_WEB, type WayOut } from "../privacy/way-out";
import type { AskModel, Question } from "../queue/ask-model";
import type { TaskRecord } from "../queue/task";
import type { TaskContext } from "../queue/task-handler";
import { payerOf, type Governor } from "../budget/governor";
import type { PromptName, Prompts } from "./prompts";
import type { Providers } from "./providers";
import { recipientOf } from "./recipient";

export interface AskerParts {
  readonly gate: ModelGate;
  readonly providers: Providers;
  readonly governor: Governor;
  readonly prompts: Prompts;
  readonly privacy: Privacy;
  readonly wayOut: WayOut;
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

const ALTERS_A_STAND_IN =
  "reply: alters a link to a withheld note, or makes one up; copy it whole, with its brackets, or leave it out";

/** The note that a task works on, wherever it is by now. Its text may have been read under another name. */
async function targetOf({ catalog }: AskerParts, { targetId }: TaskRecord): Promise<string[]> {
  const index = await catalog.index();
  if (index.withId(targetId).length === 0) return [];
  const node = await catalog.open(targetId).catch(() => null);
  return node ? [node.path] : [];
}

async function askProfile<Reply>(
  parts: AskerParts,
  { task, signal, trace }: TaskContext,
  question: Question<PromptName, Reply>,
  profile: ProviderProfile,
  guidance: Guidance | null,
): Promise<Reply> {
  const { gate, providers, prompts, wayOut } = parts;
  const { prompt, variables, maxOutputTokens, maxAttempts, room, asIs, plain = [] } = question;
  // The queue has checked the task's own profile, but the user may have chosen another since.
  assertCapable(profile, "chat");
  providers.assertAgreed(task, profile);
  const notes = [...question.notes, ...(guidance?.notes ?? []), ...(await targetOf(parts, task))];
  const picked = [...(question.picked ?? []), ...(guidance?.notes ?? [])];
  const material = {
    picked,
    notes,
    asIs,
    newNote: question.newNote,
    data: { ...guidance?.data, ...question.data },
  };
  const template = prompts.get(prompt);
  const instruction = withoutBlanks([template.instruction, guidance?.instruction ?? ""]).join(
    "\n\n",
  );
  const recipient = question.passesOn ? THE_WEB : recipientOf(gate, profile, signal);
  return wayOut.send(recipient, material, (cleared) => {
    const { hide, restore, hasRemnant, recheck } = cleared;
    const [data, schema] = [{ ...cleared.data }, hide(question.schema)];
    for (const label of plain) data[label] = plainText(data[label] ?? "");
    const messages = buildMessages({ ...template, instruction }, { variables, data }, schema);
    const check: typeof question.check = (value) => {
      const cited = question.checksReferences
        ? value
        : withoutInventedReferences(value, Object.values(data));
      const restored = restore(cited);
      if (hasRemnant(restored)) return { ok: false, errors: [ALTERS_A_STAND_IN] };
      const checked = question.check(restored);
      // The errors go back to the model with the next attempt.
      if (!checked.ok) return hide(checked);
      const errors = question.mayEcho ? [] : echoesIn(schema, value, Object.values(data));
      return errors.length > 0 ? { ok: false, errors } : checked;
    };
    const asked = { profile, messages, schemaName: prompt, schema, check, maxOutputTokens };
    const call = { ...asked, payer: payerOf(task), maxAttempts, room, signal, trace, recheck };
    return providers.observe(profile, signal, gate.ask(call));
  });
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
