import type { Bill, Meter, PlannedCall, Send } from "../models/meter";
import type { ProviderProfile } from "../models/profile";
import { localDay, type Clock } from "../ports/clock";
import { ProblemError } from "../ports/problem";
import {
  costOf,
  NO_COST,
  roundUsd,
  worstCostOf,
  type Charge,
  type Cost,
  type Rates,
} from "../trace/charges";
import { CAP_UNITS, hasLimits, type BudgetOptions, type CapScope, type Gauge } from "./caps";
import {
  addTo,
  noAccounts,
  noTotals,
  sumAccounts,
  sumTotals,
  totalsOf,
  type Accounts,
  type Books,
  type Ledger,
  type OpenCall,
  type Totals,
} from "./ledger";
import type { VaultCaps } from "./vault-caps";
import { noteBill, overrunOf, reservationFor, type Call } from "./worst-case";

/** A call under way, whose reservation may yet be handed back. */
type Flight = Readonly<{ day: string; groupId?: string; reserved: Totals; landed: Promise<void> }>;

export type Forecaster = Readonly<{ gauges: readonly Gauge[]; reserves: (call: Call) => Cost }>;

/** The id of no group, which has spent nothing. */
const NEW_GROUP = "";

/**
 * Keeps spending under the caps. A call's worst case is on disk, as spent, before the call starts,
 * and is corrected afterwards, so a process that dies in between leaves it charged.
 */
export class Budget implements Meter {
  private readonly flights = new Set<Flight>();
  private readonly run = noTotals();

  constructor(
    private readonly ledger: Ledger,
    private readonly caps: VaultCaps,
    private readonly ratesFor: (profile: ProviderProfile) => Rates | null,
    private readonly clock: Clock,
    private readonly options: BudgetOptions,
    private readonly onChange: () => void,
  ) {}

  async spend(call: PlannedCall, signal: AbortSignal, send: Send): Promise<Charge> {
    const work = async ({ own, others, save }: Books): Promise<Charge> => {
      let rates: Rates | null;
      let worst: Cost;
      let accounts: Accounts;
      let caps: Gauge[];
      for (;;) {
        await this.caps.refresh();
        const elsewhere = await others();
        rates = this.ratesFor(call.profile);
        accounts = sumAccounts([own, elsewhere]);
        caps = this.settled(accounts, call.payer.task?.groupId);
        worst = this.reservation(call, accounts, caps);
        // Nothing is awaited between the last look at the caps and the reservation.
        if (this.fits(accounts, call, worst)) break;
        await this.nextLanding(signal);
      }
      const settle = this.reserve(own, call, worst);
      let charge: Charge = { ...NO_COST, basis: "refused", rates };
      try {
        await save();
        const bill = await send(caps.some(({ unit }) => unit === "usd") ? rates : null);
        charge = chargeFor(bill, worst, rates);
        const now = this.clock.now();
        const known = overrunOf(call, accounts.overruns, now);
        if (typeof bill !== "string") noteBill(own.overruns, call, bill, { rates, known, now });
        return charge;
      } finally {
        settle(charge);
        // A disk that refuses now leaves the larger figure standing, and must not cost the reply.
        await save().catch(() => undefined);
        this.onChange();
      }
    };
    if (!(await this.leavesNoMark(call))) return this.ledger.edit(work);
    const others = (): Promise<Accounts> => Promise.resolve(noAccounts());
    return work({ own: noAccounts(), others, save: () => Promise.resolve() });
  }

  /** Every cap that applies to this group, or to no group. Calls under way are left out. */
  async gauges(groupId?: string): Promise<Gauge[]> {
    if (!this.hasCaps()) return [];
    return this.settled(await this.ledger.read(), groupId);
  }

  /** Tells what calls of a new job would reserve, or throws what would refuse them. Null with no cap. */
  async forecaster(): Promise<Forecaster | null> {
    if (!this.hasCaps()) return null;
    const accounts = await this.ledger.read();
    const gauges = this.settled(accounts, NEW_GROUP);
    return { gauges, reserves: (call) => this.reservation(call, accounts, gauges) };
  }

  hasCaps(): boolean {
    const { runCap } = this.options;
    return (
      hasLimits(this.caps.current) || CAP_UNITS.some((unit) => typeof runCap?.[unit] === "number")
    );
  }

  /** The calls of a task that were under way when a process died. Ask while the task makes none. */
  async abandonedCalls(groupId: string, taskId: string): Promise<OpenCall[]> {
    const { groups } = await this.ledger.read();
    return groups[groupId]?.open.filter((call) => call.taskId === taskId) ?? [];
  }

  private reservation(call: Call, { overruns }: Accounts, caps: readonly Gauge[]): Cost {
    const overrun = overrunOf(call, overruns, this.clock.now());
    return reservationFor(call, this.ratesFor(call.profile), overrun, caps);
  }

  /** In a dry run, a free call that no saved cap counts is not booked. */
  private async leavesNoMark({ profile, worstCase }: PlannedCall): Promise<boolean> {
    if (!this.options.real) return false;
    await this.caps.refresh();
    const isFree = worstCostOf(worstCase, this.ratesFor(profile)).usd === 0;
    return isFree && !hasLimits(this.caps.current) && (await this.ledger.damage()).length === 0;
  }

  /** False while only calls under way are in its way. Throws when it would not fit without them. */
  private fits(accounts: Accounts, { profile, payer }: PlannedCall, worst: Cost): boolean {
    const groupId = payer.task?.groupId;
    const overflows = ({ unit, spent, limit }: Gauge): boolean => {
      const needed = worst[unit];
      if (needed === null)
        throw new ProblemError({ code: "price-unknown", model: profile.modelName });
      return needed > 0 && roundUsd(spent + needed) > limit;
    };
    const full = this.settled(accounts, groupId).find(overflows);
    if (full)
      throw new ProblemError({ code: "budget-exceeded", ...full, needed: worst[full.unit] ?? 0 });
    return !this.measure(accounts, groupId, []).some(overflows);
  }

  private settled(accounts: Accounts, groupId: string | undefined): Gauge[] {
    return this.measure(accounts, groupId, [...this.flights]);
  }

  private measure(
    { days, groups }: Accounts,
    groupId: string | undefined,
    without: readonly Flight[],
  ): Gauge[] {
    const caps = { ...this.caps.current, run: this.options.runCap };
    const today = localDay(this.clock.now());
    const gauges = (
      scope: CapScope,
      booked: Totals[],
      counts: (flight: Flight) => boolean,
    ): Gauge[] => {
      const flying = sumTotals(without.filter(counts).map(({ reserved }) => reserved));
      const spent = addTo(sumTotals(booked), flying, -1);
      return CAP_UNITS.flatMap((unit) => {
        const limit = caps[scope]?.[unit] ?? null;
        return limit === null ? [] : { scope, unit, limit, spent: spent[unit] };
      });
    };
    const during = (scope: CapScope, prefix: string): Gauge[] =>
      gauges(scope, spentIn(days, prefix), ({ day }) => day.startsWith(prefix));
    const ofGroup = (id: string): Gauge[] =>
      gauges("group", [groups[id]?.totals ?? noTotals()], (flight) => flight.groupId === id);
    return [
      ...gauges("run", [this.run], () => true),
      ...during("month", today.slice(0, 7)),
      ...during("day", today),
      ...(groupId === undefined ? [] : ofGroup(groupId)),
    ];
  }

  /** Books the worst case of a call that starts now, and returns the function that replaces it with the charge. */
  private reserve(
    { days, groups }: Accounts,
    { payer: { purpose, task }, profile: { providerId, modelName } }: PlannedCall,
    worst: Cost,
  ): (charge: Charge) => void {
    const day = localDay(this.clock.now());
    const reserved = totalsOf(worst, true);
    let land!: () => void;
    const landed = new Promise<void>((resolve) => (land = resolve));
    const flight = { day, groupId: task?.groupId, reserved, landed };
    this.flights.add(flight);

    const group = task && (groups[task.groupId] ??= { totals: noTotals(), open: [] });
    const books = [
      this.run,
      ((days[day] ??= {})[purpose] ??= noTotals()),
      ...(group ? [group.totals] : []),
    ];
    const callId = crypto.randomUUID();
    if (task)
      group?.open.push({ callId, taskId: task.taskId, purpose, providerId, modelName, ...worst });
    for (const totals of books) addTo(totals, reserved);
    return (charge) => {
      if (group) group.open = group.open.filter((call) => call.callId !== callId);
      for (const totals of books)
        addTo(addTo(totals, reserved, -1), totalsOf(charge, charge.basis === "reserved"));
      this.flights.delete(flight);
      land();
    };
  }

  private async nextLanding(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    let wake!: () => void;
    const aborted = new Promise<void>((resolve) => (wake = resolve));
    signal.addEventListener("abort", wake);
    await Promise.race([aborted, ...[...this.flights].map(({ landed }) => landed)]);
    signal.removeEventListener("abort", wake);
    signal.throwIfAborted();
  }
}

/** The totals of each purpose, on the days that begin with `prefix`. */
export const spentIn = (days: Accounts["days"], prefix: string): Totals[] =>
  Object.entries(days).flatMap(([day, purposes]) =>
    day.startsWith(prefix) ? Object.values(purposes) : [],
  );

function chargeFor(bill: Bill, worst: Cost, rates: Rates | null): Charge {
  if (bill === "refused") return { ...NO_COST, basis: "refused", rates };
  if (bill === "unknown") return { ...worst, basis: "reserved", rates };
  return { ...costOf(bill, rates), basis: "reported", rates };
}
