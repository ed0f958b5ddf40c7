import * as z from "zod";
import {
  allowsMore,
  CAP_UNITS,
  capsSchema,
  keepLimits,
  limitsIn,
  SAVED_SCOPES,
  type Caps,
  type CapUnit,
  type SavedScope,
} from "../budget/caps";
import { hashJson } from "../storage/hash";

/** What a file of settings must not lose unnoticed. */
export type Guards = Readonly<{ rules: readonly (readonly [string, string])[]; caps: Caps }>;

/** What a file says of its own guards, in hashes. It changes only with them, and a hand leaves it be. */
export const stampSchema = z.object({
  /** 0 until we have saved. */
  savedAt: z.int().catch(0),
  /** The guards as we saved them. Any difference is an edit by hand. */
  held: z.array(z.string()).catch([]),
  /** When each was last removed or replaced on purpose. */
  lifted: z.record(z.string(), z.number()).catch({}),
});

export type Stamp = z.infer<typeof stampSchema>;

/** What a device remembers of a file of settings. It names no folder or tag. */
export const markSchema = z.object({
  /** A hash of the stamp in force, and the highest `savedAt` that was ever seen. */
  stamp: z.string(),
  newest: z.number(),
  /** Hashes of the texts seen with that stamp. The last is in force. */
  texts: z.array(z.string()),
  /** Hashes of the values that the caps have had with that stamp, "none" included. */
  values: z.array(z.string()).default([]),
  rules: z.array(z.string()),
  caps: capsSchema,
});

export type Mark = z.infer<typeof markSchema>;

/** The name under which a device remembers `data.json`. */
export const SETTINGS_MARK = "settings.json";

export const hasGuards = ({ rules, caps }: Mark): boolean =>
  rules.length + limitsIn(caps).length > 0;

/** One text of the file. */
export type SettingsVersion = Readonly<{ text: string; stamp: Stamp; guards: Guards }>;

const TEXTS_KEPT = 20;
const LIFTED_KEPT = 100;

const digest = (value: unknown): string => hashJson(value).slice(0, 16);

export const capHashes = (caps: Caps): string[] => limitsIn(caps).map(digest);

const valueHash = (caps: Caps, scope: SavedScope, unit: CapUnit): string =>
  digest([scope, unit, caps[scope][unit]]);

export const hashesOf = ({ rules, caps }: Guards): string[] => [
  ...rules.map(digest),
  ...capHashes(caps),
];

export const guardsExcept = ({ rules, caps }: Guards, hashes: readonly string[]): Guards => ({
  rules: rules.filter((rule) => !hashes.includes(digest(rule))),
  caps: keepLimits(caps, (limit) => !hashes.includes(digest(limit))),
});

function except(some: readonly string[], others: readonly string[]): string[] {
  const dropped = new Set(others);
  return some.filter((one) => !dropped.has(one));
}

export const areSame = (some: readonly string[], others: readonly string[]): boolean =>
  except(some, others).length + except(others, some).length === 0;

export function markOf({ text, stamp, guards }: SettingsVersion, earlier: Mark | null): Mark {
  const own = digest(text);
  const seen = earlier?.stamp === digest(stamp) ? earlier : null;
  const others = except(seen?.texts ?? [], [own]);
  const values = SAVED_SCOPES.flatMap((scope) =>
    CAP_UNITS.map((unit) => valueHash(guards.caps, scope, unit)),
  );
  return {
    stamp: digest(stamp),
    newest: Math.max(stamp.savedAt, earlier?.newest ?? 0),
    texts: [...others, own].slice(-TEXTS_KEPT),
    values: [...new Set([...(seen?.values ?? []), ...values])],
    rules: guards.rules.map(digest),
    caps: guards.caps,
  };
}

/** The stamp for a save that holds `held`, where `before` were in force. */
export function nextStamp(stamp: Stamp, before: string[], held: string[], savedAt: number): Stamp {
  const gone = except([...new Set([...stamp.held, ...before])], held);
  const older = Object.entries(stamp.lifted).filter(([one]) => ![...held, ...gone].includes(one));
  const lifted = [...older.slice(-LIFTED_KEPT), ...gone.map((one) => [one, savedAt] as const)];
  return { savedAt, held, lifted: Object.fromEntries(lifted) };
}

export const rulesLacking = ({ rules }: Guards, mark: Mark | null): string[] =>
  except(mark?.rules ?? [], rules.map(digest));

/** Hashes of the rules that `guards` lack, and of the caps that they loosen. */
function lost(guards: Guards, mark: Mark): string[] {
  const loosened = limitsIn(mark.caps).filter((limit) => allowsMore(guards.caps, limit));
  return [...rulesLacking(guards, mark), ...loosened.map(digest)];
}

export const isWeaker = (guards: Guards, mark: Mark | null): boolean =>
  mark !== null && lost(guards, mark).length > 0;

/** Whether a guard is gone by no wish of the user's: this text is older, or its writer never knew the guard. */
export function isRewound({ text, stamp, guards }: SettingsVersion, mark: Mark): boolean {
  const { savedAt, held, lifted } = stamp;
  if (mark.texts.at(-1) === digest(text)) return false;
  const isByHand =
    digest(stamp) === mark.stamp &&
    !mark.texts.includes(digest(text)) &&
    !areSame(held, hashesOf(guards));
  // A hand can be known to have removed only what was saved: another's edit of the same version never had the rest.
  const isLifted = (one: string): boolean =>
    held.includes(one) ? isByHand || savedAt > mark.newest : (lifted[one] ?? 0) > mark.newest;
  // A value that this version has never had was typed for that very cap.
  const known = [...held, ...mark.values];
  const retyped = limitsIn(mark.caps).filter(
    ([scope, unit]) => isByHand && !known.includes(valueHash(guards.caps, scope, unit)),
  );
  return !except(lost(guards, mark), retyped.map(digest)).every(isLifted);
}
