import type { Host } from "../ports/host";
import type { TaskQueue } from "../queue/task-queue";
import type { Settings } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";
import { JsonStore } from "../storage/json-store";
import { VaultLock } from "../storage/vault-lock";
import { Budget } from "./budget";
import { isLooser, NO_CAPS, type Cap } from "./caps";
import { Ledger, type LedgerParts } from "./ledger";
import { ratesFor } from "./prices";
import { currentPrices } from "./spending";
import type { VaultCaps } from "./vault-caps";

export interface BudgetOptions {
  /** A cap on this process alone, beside those in the settings. */
  readonly runCap?: Cap;
  /** Set in a dry run, whose other writes go nowhere. Its calls are paid for all the same. */
  readonly real?: Pick<Host, "data" | "memory">;
  /** How long to wait for another process that is working on the vault. */
  readonly patienceMs: number;
}

interface Owner {
  readonly host: Host;
  readonly options: BudgetOptions;
  readonly store: JsonStore;
  readonly settings: SettingsFile<Settings>;
  readonly queue: TaskQueue;
  readonly caps: VaultCaps;
  readonly notify: (topic: "spending") => void;
}

/** Holds a lock for as long as any of its users lasts. */
function sharing(vaultLock: VaultLock, patienceMs: number): LedgerParts["withVaultLock"] {
  let users = 0;
  let held = Promise.resolve();
  return async (work) => {
    if (users++ === 0) held = vaultLock.acquire(patienceMs);
    try {
      await held;
      return await work();
    } finally {
      if (--users === 0) await vaultLock.release();
    }
  };
}

/** The record of spending, which even a dry run really writes. */
export const ledgerOf = ({
  host,
  options: { real, patienceMs },
  store,
  queue,
  caps,
}: Owner): Ledger =>
  new Ledger({
    host: { ...host, memory: (real ?? host).memory },
    needsMemory: () => isLooser(NO_CAPS, caps.current),
    store: real ? new JsonStore(real.data, host.clock) : store,
    withVaultLock: real
      ? sharing(new VaultLock({ ...host, data: real.data }), patienceMs)
      : (work) => queue.withVaultLock(work),
    openGroups: () => new Set(queue.view().tasks.map((task) => task.parentTaskId ?? task.taskId)),
  });

/** The meter of every call, under the caps and prices as they stand. */
export function budgetOf(owner: Owner & Readonly<{ ledger: Ledger }>): Budget {
  const { host, options, settings, caps, ledger, notify } = owner;
  return new Budget({
    ledger,
    clock: host.clock,
    settings: () => caps.current,
    async refresh() {
      await caps.load();
      await caps.upgrade();
    },
    ratesFor: (profile) => ratesFor(profile, currentPrices(settings.current, host.clock)),
    runCap: options.runCap,
    isDryRun: options.real !== undefined,
    onChange: () => notify("spending"),
  });
}
