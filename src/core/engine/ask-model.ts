import { payerOf } from "../budget/frugality";
import { withComplaint } from "../models/attempt";
import { echoesIn } from "../models/echoes";
import { assertCapable, type ProviderProfile } from "../models/profile";
import { buildMessages } from "../models/prompt";
import { asWritten, flawsIn, runawaysIn, unfinishedIn } from "../models/reply-flaws";
import { withoutBlanks } from "../notes/folder-setting";
import { BODY_WORDS } from "../notes/headings/words";
import { complaintsOf, vetting, withoutUnproven, type Vetted } from "../notes/references/invented";
import { isRecord, type Checked } from "../ports/json";
import { nearestLanguage } from "../ports/language-tag";
import { Pacer } from "../ports/pacer";
import { THE_WEB } from "../privacy/way-out";
import { recipientOf } from "../providers/recipient";
import type { Question } from "../queue/question";
import type { TaskRecord } from "../queue/task";
import type { TaskContext } from "../queue/task-handler";
import { Foreseen, isForesight } from "./foresight";
import type { Razor } from "./razor";

const ALTERS_A_STAND_IN =
  "reply: alters a link to a withheld note, or makes one up; copy it whole, with its brackets, or leave it out";

/** The note that a task works on, wherever it is by now. Its text may have been read under another name. */
async function targetOf({ catalog }: Razor, { targetId }: TaskRecord): Promise<string[]> {
  const index = await catalog.index();
  if (index.withId(targetId).length === 0) return [];
  const node = await catalog.open(targetId).catch(() => null);
  return node ? [node.path] : [];
}

/** The reply less the fields that reach no note. */
const writtenPart = ({ unwritten = [] }: Question<unknown>, reply: unknown): unknown =>
  isRecord(reply)
    ? Object.fromEntries(Object.entries(reply).filter(([key]) => !unwritten.includes(key)))
    : reply;

/** The reply less the references that are surely invented, and the doubts about the rest. */
async function vetted(
  question: Question<unknown>,
  reply: unknown,
  shown: readonly string[],
  pacer: Pacer,
  notice?: string,
): Promise<Vetted<unknown>> {
  if (question.checksReferences) return { value: reply, doubts: [] };
  const { value, doubts } = await pacer.take(vetting(writtenPart(question, reply), shown, notice));
  return { value: isRecord(reply) && isRecord(value) ? { ...reply, ...value } : value, doubts };
}

async function askProfile<Reply>(
  razor: Razor,
  context: TaskContext,
  question: Question<Reply>,
  profile: ProviderProfile,
): Promise<Reply> {
  const { task, signal, trace } = context;
  const contexts = await razor.gather("promptContext", context, profile);
  const added = contexts.filter((one) => one !== null);
  const { gate, providers, prompts, wayOut } = razor;
  const { prompt, variables, examplesIn, maxOutputTokens, maxAttempts, room } = question;
  const { asIs, cutFrom, newNote, unsaved, shownAs = {}, typeNotes = [] } = question;
  // The queue has checked the task's own profile, but the user may have chosen another since.
  assertCapable(profile, "chat");
  providers.assertAgreed(task, profile);
  const addedNotes = added.flatMap((one) => one.notes);
  const addedData = Object.fromEntries(added.flatMap((one) => Object.entries(one.data)));
  const notes = [
    ...question.notes,
    ...typeNotes.map(({ path }) => path),
    ...addedNotes,
    ...(await targetOf(razor, task)),
  ];
  const picked = [...(question.picked ?? []), ...addedNotes];
  const material = {
    picked,
    notes,
    asIs,
    cutFrom,
    newNote,
    unsaved,
    data: { shown: { ...addedData, ...question.data }, types: typeNotes.map(({ text }) => text) },
  };
  const template = prompts.get(prompt);
  const own = [template.instruction, (question.cite && question.aboutPassages) ?? ""];
  const instruction = withoutBlanks([...own, ...added.map((one) => one.instruction)]).join("\n\n");
  const leftOut = BODY_WORDS.leftOut[nearestLanguage(question.noticeIn ?? razor.noteLanguage)];
  const recipient = question.passesOn ? THE_WEB : recipientOf(gate, profile, signal);
  return wayOut.send(recipient, material, async (cleared) => {
    const { hide, restore, hasRemnant, recheck } = cleared;
    const [data, schema] = [{ ...cleared.data.shown }, hide(question.schema)];
    for (const [label, show] of Object.entries(shownAs)) data[label] = show(data[label] ?? "");
    const built = buildMessages(
      { ...template, instruction },
      { variables: hide(variables), data, examplesIn },
      schema,
    );
    const messages = question.refusedFor ? withComplaint(built, hide(question.refusedFor)) : built;
    const shown = Object.values(data);
    const proven = question.unproven ? withoutUnproven(shown, hide(question.unproven)) : shown;
    const judge = async (reply: unknown, notice?: string): Promise<Checked<Reply>> => {
      const pacer = new Pacer(razor.clock);
      const { value, citations } = question.cite?.(reply) ?? { value: reply, citations: [] };
      const known = [...proven, ...citations.map(({ mark }) => mark)];
      const { value: cited, doubts } = await vetted(question, value, known, pacer, notice);
      const restored = restore(asWritten(schema, cited));
      if (hasRemnant(writtenPart(question, restored)))
        return { ok: false, errors: [ALTERS_A_STAND_IN] };
      const checked = question.check(restored, citations);
      const echoes = question.mayEcho ? [] : echoesIn(schema, value, shown);
      // Such a caller asks for fragments or quotations, which may begin and end anywhere.
      const flaws = (question.checksReferences ? runawaysIn : flawsIn)(schema, value);
      const faults = checked.ok ? [...echoes, ...flaws] : hide(checked.errors);
      // The errors go back to the model with the next attempt.
      const errors = [...complaintsOf(doubts), ...faults];
      return checked.ok && errors.length === 0 ? checked : { ok: false, errors };
    };
    // A doubt is raised once, and the doubted reply stays the last resort.
    let mayDoubt = !question.checksReferences && maxAttempts !== 1;
    const check = async (value: unknown): Promise<Checked<Reply>> => {
      const checked = await judge(value);
      const doubts = checked.ok && mayDoubt ? unfinishedIn(schema, value) : [];
      mayDoubt &&= doubts.length === 0;
      if (doubts.length > 0) return { ok: false, errors: doubts };
      if (!checked.ok) question.onRefused?.(checked.errors);
      return checked;
    };
    const lastResort = (value: unknown): Promise<Checked<Reply>> =>
      judge(value, question.mayLeaveOut ? leftOut : undefined);
    const asked = { profile, messages, schemaName: prompt.name, schema, check, lastResort };
    const limits = { maxOutputTokens, maxAttempts, room, isAskedAgain: question.isAskedAgain };
    const call = { ...asked, ...limits, payer: payerOf(task), signal, trace, recheck };
    if (isForesight(context)) throw new Foreseen(await gate.foresee(call), question.isLast);
    return providers.observe(profile, signal, gate.ask(call));
  });
}

/**
 * Asks the task's model, with the user's prompt, profile and budget. The reply is valid, cites nothing
 * that the model was not shown, and is paid for once in the task's life.
 */
export const askModel = <Reply>(
  razor: Razor,
  context: TaskContext,
  question: Question<Reply>,
): Promise<Reply> =>
  context.once(question.step, () => {
    if (isForesight(context)) return askProfile(razor, context, question, context.foreseeFor);
    const { providers, frugality } = razor;
    const { providerId } = question;
    const chosen = providerId
      ? providers.get(providerId)
      : providers.profileFor(context.task.taskType);
    return frugality.withProfile(context, chosen, (profile) =>
      askProfile(razor, context, question, profile),
    );
  });
