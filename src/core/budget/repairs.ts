import { ProblemError } from "../ports/problem";
import type { Damage, Remedy, Repairable } from "../storage/repairable";
import type { Ledger } from "./ledger";
import type { VaultCaps } from "./vault-caps";

/** The settings and spending files that stop all calls, and the ways out. */
export class Repairs {
  constructor(
    private readonly caps: VaultCaps,
    private readonly ledger: Ledger,
    private readonly onChange: () => void,
  ) {}

  /** Reads every such file afresh. Empty when all is well. */
  async list(): Promise<Damage[]> {
    return (await this.find()).map(({ damage }) => damage);
  }

  /** Brings the settings, caps and consent up to date, and throws `needs-repair` while anything does. */
  async assertSound(): Promise<void> {
    const [first] = await this.list();
    if (first) throw new ProblemError(first.problem);
  }

  /** Repairs one file, or all. Restoring all does what it can, then throws `no-good-copy` for the rest. */
  async apply(remedy: Remedy, path?: string): Promise<void> {
    const found = (await this.find()).filter(({ damage }) => !path || damage.problem.path === path);
    found.sort((a, b) => Number(b.damage.canRestore) - Number(a.damage.canRestore));
    try {
      for (const { file, damage } of found) await file.repair(damage.problem.path, remedy);
    } finally {
      this.onChange();
    }
  }

  private async find(): Promise<{ file: Repairable; damage: Damage }[]> {
    const found = [];
    for (const file of [...(await this.caps.files()), this.ledger])
      for (const damage of await file.damage()) found.push({ file, damage });
    return found;
  }
}
