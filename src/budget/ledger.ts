import * as z from "zod";
import { coalesce } from "../storage/coalesce";
import type { Format, JsonStore } from "../storage/json-store";
import { roundUsd, type Cost } from "../trace/charges";

const totalsSchema = z.object({
  tokens: z.number(),
  /** Of the calls that had a price. */
  usd: z.number(),
  unpricedCalls: z.int(),
  /** Calls that stand at their worst case. */
  unknownCalls: z.int(),
});

export type Totals = z.infer<typeof totalsSchema>;

const openCallSchema = z.object({
  callId: z.string(),
  taskId: z.string(),
  purpose: z.string(),
  providerId: z.string(),
  modelName: z.string(),
  tokens: z.number(),
  usd: z.number().nullable(),
});

/** A call that has been reserved and not settled. */
export type OpenCall = z.infer<typeof openCallSchema>;

const accountsSchema = z.object({
  /** By day, then by purpose. */
  days: z.record(z.string(), z.record(z.string(), totalsSchema)),
  groups: z.record(z.string(), z.object({ totals: totalsSchema, open: z.array(openCallSchema) })),
});

export type Accounts = z.infer<typeof accountsSchema>;

const format: Format<Accounts> = { name: "spending", version: 1, schema: accountsSchema };

/** Enough for this month's cap and the chart. Each task's own account stays in its history. */
const DAYS_KEPT = 62;
/** Asking which groups have ended costs a look at the whole queue, so they are let pile up. */
const GROUPS_BEFORE_SWEEP = 50;

export const noTotals = (): Totals => ({ tokens: 0, usd: 0, unpricedCalls: 0, unknownCalls: 0 });

export const totalsOf = ({ tokens, usd }: Cost, isUnknown: boolean): Totals => ({
  tokens,
  usd: usd ?? 0,
  unpricedCalls: usd === null ? 1 : 0,
  unknownCalls: isUnknown ? 1 : 0,
});

export function addTo(totals: Totals, change: Totals, sign: 1 | -1 = 1): Totals {
  totals.tokens += sign * change.tokens;
  totals.usd = roundUsd(totals.usd + sign * change.usd);
  totals.unpricedCalls += sign * change.unpricedCalls;
  totals.unknownCalls += sign * change.unknownCalls;
  return totals;
}

export const sumTotals = (all: readonly Totals[]): Totals =>
  all.reduce((sum, totals) => addTo(sum, totals), noTotals());

export interface LedgerParts {
  readonly store: JsonStore;
  readonly path: string;
  /** Keeps other processes from the file while `work` lasts. */
  readonly withClaim: <T>(work: () => Promise<T>) => Promise<T>;
  /** The groups that may yet make a call. */
  readonly openGroups: () => ReadonlySet<string>;
}

/** What this device has spent. No undo changes it. */
export class Ledger {
  private users = 0;
  private opened: Promise<Readonly<{ accounts: Accounts; save: () => Promise<void> }>> | null =
    null;

  constructor(private readonly parts: LedgerParts) {}

  /** As it stands now. Needs no claim. */
  async read(): Promise<Accounts> {
    return (await this.opened)?.accounts ?? this.load();
  }

  /** Lends the accounts to `work`. All who have them at one time share one copy. */
  edit<T>(work: (accounts: Accounts, save: () => Promise<void>) => Promise<T>): Promise<T> {
    return this.parts.withClaim(async () => {
      this.users++;
      try {
        const { accounts, save } = await (this.opened ??= this.open());
        return await work(accounts, save);
      } finally {
        if (--this.users === 0) this.opened = null;
      }
    });
  }

  private async open(): NonNullable<Ledger["opened"]> {
    const { store, path } = this.parts;
    const accounts = await this.load();
    const save = coalesce(() =>
      store.write(path, format, Object.assign(accounts, this.swept(accounts))),
    );
    return { accounts, save };
  }

  private async load(): Promise<Accounts> {
    return (await this.parts.store.read(this.parts.path, format)) ?? { days: {}, groups: {} };
  }

  private swept({ days, groups }: Accounts): Accounts {
    const kept = new Set(Object.keys(days).sort().slice(-DAYS_KEPT));
    const open = Object.keys(groups).length > GROUPS_BEFORE_SWEEP && this.parts.openGroups();
    return { days: only(days, kept), groups: open ? only(groups, open) : groups };
  }
}

const only = <T>(record: Record<string, T>, keys: ReadonlySet<string>): Record<string, T> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => keys.has(key)));
