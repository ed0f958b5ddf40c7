import { Budget } from "../core/budget/budget";
import { isLooser, NO_CAPS, type Cap } from "../core/budget/caps";
import { Ledger, type LedgerParts } from "../core/budget/ledger";
import { ratesFor } from "../core/budget/prices";
import type { ProviderProfile } from "../core/models/profile";
import type { DataFiles } from "../core/ports/data-files";
import type { DeviceMemory, Host } from "../core/ports/host";
import type { TaskQueue } from "../core/queue/task-queue";
import { Claim } from "../core/storage/claim";
import { JsonStore } from "../core/storage/json-store";
import type { Rates } from "../core/trace/charges";
import type { DeviceSettings, Settings } from "../core/settings/settings";
import type { SettingsFile } from "../core/settings/settings-file";
import { Repairs } from "../core/budget/repairs";
import { currentPrices } from "../core/budget/spending";
import { VaultCaps } from "../core/budget/vault-caps";

export interface BudgetOptions {
  /** A cap on this process alone, beside those in the settings. */
  readonly runCap?: Cap;
  /** Set in a dry run, whose other writes go nowhere. Its calls are paid for all the same. */
  readonly realData?: DataFiles;
  /** The same for the device's memory. */
  readonly realMemory?: DeviceMemory;
  /** How long to wait for another process that is working on the vault. */
  readonly patienceMs: number;
}

export interface BudgetWiringParts extends BudgetOptions {
  readonly host: Host;
  readonly store: JsonStore;
  readonly settings: SettingsFile<Settings>;
  readonly device: SettingsFile<DeviceSettings>;
  readonly queue: () => TaskQueue;
  readonly onChange: () => void;
}

export interface BudgetWiring {
  readonly budget: Budget;
  readonly ledger: Ledger;
  readonly caps: VaultCaps;
  readonly repairs: Repairs;
  readonly ratesFor: (profile: ProviderProfile) => Rates | null;
}

/** Holds a claim for as long as any of its users lasts. */
function sharing(claim: Claim, patienceMs: number): LedgerParts["withClaim"] {
  let users = 0;
  let held = Promise.resolve();
  return async (work) => {
    if (users++ === 0) held = claim.acquire(patienceMs);
    try {
      await held;
      return await work();
    } finally {
      if (--users === 0) await claim.release();
    }
  };
}

/** Joins the meter to the ledger, caps and prices. */
export function wireBudget(parts: BudgetWiringParts): BudgetWiring {
  const { host, settings, queue, realData: data, patienceMs } = parts;
  const { clock } = host;
  const memory = parts.realMemory ?? host.memory;
  const isDryRun = data !== undefined;
  const caps = new VaultCaps({ ...parts, memory, isDryRun });
  const ledger = new Ledger({
    host: { ...host, memory },
    needsMemory: () => isLooser(NO_CAPS, caps.current),
    store: data ? new JsonStore(data, clock) : parts.store,
    withClaim: data
      ? sharing(new Claim({ ...host, data }), patienceMs)
      : (work) => queue().withClaim(work),
    openGroups: () =>
      new Set(
        queue()
          .view()
          .tasks.map((task) => task.parentTaskId ?? task.taskId),
      ),
  });
  const rates = (profile: ProviderProfile): Rates | null =>
    ratesFor(profile, currentPrices(settings.current, clock));
  const budget = new Budget({
    ledger,
    clock,
    settings: () => caps.current,
    async refresh() {
      await caps.load();
      await caps.upgrade();
    },
    ratesFor: rates,
    runCap: parts.runCap,
    isDryRun,
    onChange: parts.onChange,
  });
  const repairs = new Repairs(caps, ledger, parts.onChange);
  return { budget, ledger, caps, repairs, ratesFor: rates };
}
