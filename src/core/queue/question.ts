import type { Prompt, PromptInput } from "../models/prompt";
import type { ReplyForm } from "../models/reply-schema";

export interface Question<Reply> extends PromptInput, ReplyForm<Reply> {
  readonly prompt: Prompt;
  /** A saved reply is reused for the same step. It names whatever would make that reply wrong. */
  readonly step: string;
  /** Every note whose text or name is in `data`. The call is refused if one may not go to this model. */
  readonly notes: readonly string[];
  /** Those of them that the task chose. The user named the rest. */
  readonly picked?: readonly string[];
  /** The reply may go on to the web or a remote model, so even a local one is shown only what they may be. */
  readonly passesOn?: boolean;
  /** The note that is yet to be written from the reply. */
  readonly newNote?: string;
  /** The texts in `data` whose comment marks stay: what the user typed, or a note with placeholders. */
  readonly asIs?: readonly string[];
  /** The labels of texts to show without their Markdown. Taken off earlier, a link could not be withheld. */
  readonly plain?: readonly string[];
  /** Lets a field repeat its own description, for a caller that confirms each quotation itself. */
  readonly mayEcho?: true;
  /** The reply holds fragments, so `check` takes out invented references once they stand in their text. */
  readonly checksReferences?: true;
  readonly maxOutputTokens: number;
  /** How many replies may be paid for. With one, the allowance above is never raised. */
  readonly maxAttempts?: number;
  /** The most that one call may take: tokens for prompt and reply together, and time. */
  readonly room?: Readonly<{ tokens: number; seconds?: number }>;
  /** A profile other than the task's. */
  readonly providerId?: string;
}
