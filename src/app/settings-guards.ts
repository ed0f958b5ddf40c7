import * as z from "zod";
import { capsSchema, isLooser, type Caps } from "../budget/caps";
import { hashJson } from "../storage/hash";

/** What a file of settings must not lose unnoticed. */
export type Guards = Readonly<{ rules: readonly unknown[]; caps: Caps }>;

/** What a device remembers of a file of settings. It names no folder or tag. */
export const markSchema = z.object({
  /** The `savedAt` of the version in force, and the highest that was ever seen. */
  savedAt: z.number(),
  newest: z.number(),
  /** Hashes of the texts seen with that `savedAt`, which differ by edits by hand. The last is in force. */
  texts: z.array(z.string()),
  rules: z.array(z.string()),
  caps: capsSchema,
});

export type Mark = z.infer<typeof markSchema>;

/** One text of the file. A hand leaves `savedAt` as it is, and it is 0 until we have saved. */
export type Version = Readonly<{ text: string; savedAt: number; guards: Guards }>;

const TEXTS_KEPT = 20;

const digest = (value: unknown): string => hashJson(value).slice(0, 16);

export function markOf({ text, savedAt, guards }: Version, earlier: Mark | null): Mark {
  const own = digest(text);
  const others = earlier?.savedAt === savedAt ? earlier.texts.filter((one) => one !== own) : [];
  return {
    savedAt,
    newest: Math.max(savedAt, earlier?.newest ?? 0),
    texts: [...others, own].slice(-TEXTS_KEPT),
    rules: guards.rules.map(digest),
    caps: guards.caps,
  };
}

export function rulesLacking({ rules }: Guards, mark: Mark | null): number {
  const kept = new Set(rules.map(digest));
  return mark?.rules.filter((rule) => !kept.has(rule)).length ?? 0;
}

export const isWeaker = (guards: Guards, mark: Mark | null): boolean =>
  mark !== null && (rulesLacking(guards, mark) > 0 || isLooser(guards.caps, mark.caps));

/** Whether something put an earlier version back, as against an edit by hand or a later save. */
export const isEarlier = ({ text, savedAt }: Version, mark: Mark): boolean =>
  savedAt === mark.savedAt ? mark.texts.slice(0, -1).includes(digest(text)) : savedAt < mark.newest;
