import type { Bill, Meter, PlannedCall } from "../models/meter";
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
import { CAP_UNITS, type Cap, type Caps, type CapScope, type Gauge } from "./caps";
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

export interface BudgetParts {
  readonly ledger: Ledger;
  readonly clock: Clock;
  readonly settings: () => Caps;
  /** Reads the caps and prices as they stand. Throws while they cannot be trusted. */
  readonly refresh: () => Promise<void>;
  readonly ratesFor: (profile: ProviderProfile) => Rates | null;
  /** For this process alone. */
  readonly runCap: Cap | undefined;
  /** In a dry run, a free call that no saved cap counts leaves no mark. */
  readonly isDryRun: boolean;
  readonly onChange: () => void;
}

/** A call under way, whose reservation may yet be handed back. */
type Flight = Readonly<{
  day: string;
  groupId?: string;
  reserved: Totals;
  landed: Promise<unknown>;
}>;

/**
 * Keeps spending under the caps. A call's worst case is on disk, as spent, before the call starts,
 * and is corrected afterwards, so a process that dies in between leaves it charged.
 */
export class Budget implements Meter {
  private readonly flights = new Set<Flight>();
  private readonly run = noTotals();

  constructor(private readonly parts: BudgetParts) {}

  async spend(call: PlannedCall, signal: AbortSignal, send: () => Promise<Bill>): Promise<Charge> {
    const { ledger, refresh, ratesFor } = this.parts;
    const work = async ({ own, others, save }: Books): Promise<Charge> => {
      let rates: Rates | null;
      let worst: Cost;
      for (;;) {
        await refresh();
        const elsewhere = await others();
        rates = ratesFor(call.profile);
        worst = worstCostOf(call.worstCase, rates);
        // Nothing is awaited between the last look at the caps and the reservation.
        if (this.fits(sumAccounts([own, elsewhere]), call, worst)) break;
        await this.nextLanding(signal);
      }
      let land!: (value: null) => void;
      const flight = this.takeOff(call, worst, new Promise((resolve) => (land = resolve)));
      const settle = this.reserve(own, call, flight, worst);
      let charge: Charge = { ...NO_COST, basis: "refused", rates };
      try {
        await save();
        charge = chargeFor(await send(), worst, rates);
        return charge;
      } finally {
        settle(charge);
        this.flights.delete(flight);
        land(null);
        // A disk that refuses now leaves the larger figure standing, and must not cost the reply.
        await save().catch(() => undefined);
        this.parts.onChange();
      }
    };
    if (!(await this.leavesNoMark(call))) return ledger.edit(work);
    const others = (): Promise<Accounts> => Promise.resolve(noAccounts());
    return work({ own: noAccounts(), others, save: () => Promise.resolve() });
  }

  /** Every cap that applies to this group, or to no group. Calls under way are left out. */
  async gauges(groupId?: string): Promise<Gauge[]> {
    if (!this.hasCaps()) return [];
    return this.settled(await this.parts.ledger.read(), groupId);
  }

  hasCaps(): boolean {
    return this.hasSavedCaps() || isSet(this.parts.runCap);
  }

  /** The calls of a task that were under way when a process died. Ask while the task makes none. */
  async abandonedCalls(groupId: string, taskId: string): Promise<OpenCall[]> {
    const { groups } = await this.parts.ledger.read();
    return groups[groupId]?.open.filter((call) => call.taskId === taskId) ?? [];
  }

  private hasSavedCaps(): boolean {
    const { day, month, group } = this.parts.settings();
    return [day, month, group].some(isSet);
  }

  private async leavesNoMark({ profile, worstCase }: PlannedCall): Promise<boolean> {
    const { isDryRun, refresh, ratesFor, ledger } = this.parts;
    if (!isDryRun) return false;
    await refresh();
    const isFree = worstCostOf(worstCase, ratesFor(profile)).usd === 0;
    return isFree && !this.hasSavedCaps() && (await ledger.damage()).length === 0;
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
    const { settings, runCap, clock } = this.parts;
    const today = localDay(clock.now());
    const gauge = (
      scope: CapScope,
      cap: Cap | undefined,
      booked: () => Totals[],
      counts: (flight: Flight) => boolean,
    ): Gauge[] =>
      CAP_UNITS.flatMap((unit) => {
        const limit = cap?.[unit] ?? null;
        if (limit === null) return [];
        const flying = sumTotals(without.filter(counts).map(({ reserved }) => reserved));
        return { scope, unit, limit, spent: addTo(sumTotals(booked()), flying, -1)[unit] };
      });
    const during = (scope: "day" | "month", prefix: string): Gauge[] =>
      gauge(
        scope,
        settings()[scope],
        () => spentIn(days, prefix),
        ({ day }) => day.startsWith(prefix),
      );
    const ofGroup = (id: string): Gauge[] =>
      gauge(
        "group",
        settings().group,
        () => [groups[id]?.totals ?? noTotals()],
        (flight) => flight.groupId === id,
      );
    return [
      ...gauge(
        "run",
        runCap,
        () => [this.run],
        () => true,
      ),
      ...during("month", today.slice(0, 7)),
      ...during("day", today),
      ...(groupId === undefined ? [] : ofGroup(groupId)),
    ];
  }

  private takeOff({ payer }: PlannedCall, worst: Cost, landed: Promise<unknown>): Flight {
    const day = localDay(this.parts.clock.now());
    const flight = { day, groupId: payer.task?.groupId, reserved: totalsOf(worst, true), landed };
    this.flights.add(flight);
    return flight;
  }

  /** Books the worst case, and returns the function that replaces it with the charge. */
  private reserve(
    { days, groups }: Accounts,
    { payer, profile }: PlannedCall,
    { day, reserved }: Flight,
    worst: Cost,
  ): (charge: Charge) => void {
    const { purpose, task } = payer;
    const { providerId, modelName } = profile;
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

const isSet = (cap: Cap | undefined): boolean =>
  CAP_UNITS.some((unit) => typeof cap?.[unit] === "number");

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
