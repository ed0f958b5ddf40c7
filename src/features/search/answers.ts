import type { Razor } from "../../core/engine/razor";
import { findQuotation } from "../../core/evidence/quotation";
import { plainText } from "../../core/notes/sentences";
import { requiredText } from "../../core/notes/typed-text";
import { onProblem, ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { groupOf } from "../../core/queue/task";
import { passagesOf, type NotePassage } from "../../core/search/passages";
import { answerSchema, isAnswered, type AnswerSource, type VaultAnswer } from "./answer";
import { ANSWER_NOTE, saveRequest } from "./answer-note";
import { answerRequest } from "./answer-task";
import { ANSWER } from "./evidence";
import { assertSearchable } from "./finding";

type AskOptions = Readonly<{ folder?: string; save?: boolean; without?: readonly string[] }>;

/** Questions to the vault, and their answers. */
export class Answers {
  constructor(private readonly razor: Razor) {}

  /** False until the user has chosen one. The command line's stand-in is not downloaded for a question. */
  get hasModel(): boolean {
    const { providers, settings, options } = this.razor;
    const hasBuiltIn = options.fallbackProfile && settings.current.builtInModel !== null;
    const { providerId, taskProviders } = providers.choices;
    return Boolean(providers.forcedServer ?? taskProviders[ANSWER] ?? providerId ?? hasBuiltIn);
  }

  async ask(typed: string, { folder = "", save = false, without }: AskOptions = {}): Promise<Job> {
    const question = requiredText(typed);
    await assertSearchable(this.razor, folder);
    const requests = [answerRequest({ question, folder, save })];
    const saving = save && { sequels: [ANSWER_NOTE], group: groupOf(requests) };
    return { requests, context: { without }, ...saving, ...AT_ONCE };
  }

  /** Null unless the task is a question that has completed. Throws if a note that it drew on is withheld now. */
  async answerOf(taskId: string): Promise<VaultAnswer | null> {
    const { log, privacy } = this.razor;
    const answer = answerSchema.safeParse(await log.resultOf(taskId)).data;
    if (!answer) return null;
    const fault = await privacy.look();
    if (fault) throw new ProblemError(fault);
    if ((await this.stillShown(answer.consulted)).length < answer.consulted.length)
      throw new ProblemError({ code: "answer-withheld", taskId });
    return { ...answer, drafts: await this.stillShown(answer.drafts) };
  }

  save(answer: VaultAnswer): Job {
    const { taskId } = answer;
    if (!isAnswered(answer)) throw new ProblemError({ code: "nothing-to-save", taskId });
    return { requests: [saveRequest(answer)], ...AT_ONCE };
  }

  /** The passage that holds a quotation now, or else the first under its heading. The note may have been edited since. */
  async passageOf({ path, heading, quote }: AnswerSource): Promise<NotePassage | undefined> {
    const passages = passagesOf(path, await this.razor.catalog.textAt(path).catch(onProblem("")));
    const under = passages.filter((passage) => passage.heading === heading);
    const holds = ({ text }: NotePassage): boolean =>
      findQuotation(quote, plainText(text)) !== null;
    return under.find(holds) ?? passages.find(holds) ?? under[0];
  }

  /** A note that is gone may have been moved to where a rule covers it. */
  private async stillShown(paths: readonly string[]): Promise<string[]> {
    const { privacy, vault } = this.razor;
    const shown: string[] = [];
    for (const path of paths) {
      const isLost = privacy.withholdsAny(true) && (await vault.spelling(path)) === null;
      if (!isLost && (await privacy.allows(path, true))) shown.push(path);
    }
    return shown;
  }
}
