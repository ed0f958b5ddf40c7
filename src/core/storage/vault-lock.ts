import PQueue from "p-queue";
import { sleep } from "../ports/clock";
import { safeDeviceName, type Host } from "../ports/host";
import { ProblemError } from "../ports/problem";

const FOLDER = "data/claims";
const BEAT_MS = 5_000;
const STALE_MS = 30_000;

type Holder = Readonly<{
  fileName: string;
  token: string;
  beatAt: number;
  processId: number | null;
  device: string;
}>;

function parseHolder(fileName: string): Holder[] {
  const [, token, beatAt, processId, device] =
    /^([0-9a-f]{8})_(\d+)_(\d*)_(.*)\.claim$/.exec(fileName) ?? [];
  if (token === undefined || device === undefined) return [];
  const id = processId ? Number(processId) : null;
  return [{ fileName, token, beatAt: Number(beatAt), processId: id, device }];
}

/**
 * The right to write a vault's data, held by one process at a time.
 *
 * Obsidian has no exclusive create, so a contender announces itself with a file, then looks for
 * rivals and withdraws if it sees one. Everything is in the file's name, which cannot be torn. A holder
 * is dead when its process has ended or its heartbeat has stopped; one that only slept learns of the
 * takeover from `confirm`.
 */
export class VaultLock {
  private readonly token = crypto.randomUUID().slice(0, 8);
  private readonly device: string;
  private readonly steps = new PQueue({ concurrency: 1 });
  private path: string | null = null;
  private beatAt = 0;
  private cancelBeat = (): void => undefined;

  constructor(private readonly host: Pick<Host, "data" | "clock" | "device">) {
    this.device = safeDeviceName(host.device);
  }

  /** Waits up to `patienceMs` for a live holder to finish, then throws `vault-busy`. */
  async acquire(patienceMs: number): Promise<void> {
    const { clock } = this.host;
    const deadline = clock.now() + patienceMs;
    for (;;) {
      const rival = await this.steps.add(() => this.contend());
      if (!rival) return;
      if (clock.now() >= deadline) {
        const { device, processId } = rival;
        throw new ProblemError({ code: "vault-busy", device, processId });
      }
      // Chance keeps two contenders from withdrawing in step for ever.
      await sleep(clock, 50 + Math.random() * 200);
    }
  }

  /** Throws `claim-lost` if another process has taken over. Call it before each write. */
  async confirm(): Promise<void> {
    if (!(await this.steps.add(() => this.isStillHeld()))) {
      throw new ProblemError({ code: "claim-lost" });
    }
  }

  release(): Promise<void> {
    return this.steps.add(() => this.withdraw());
  }

  /** Whether another live process holds the lock. Writes nothing. */
  async isHeldElsewhere(): Promise<boolean> {
    return (await this.rivals()).some((rival) => this.isAlive(rival));
  }

  private async contend(): Promise<Holder | null> {
    await this.announce();
    for (const rival of await this.rivals()) {
      if (this.isAlive(rival)) {
        await this.withdraw();
        return rival;
      }
      await this.host.data.remove(`${FOLDER}/${rival.fileName}`);
    }
    this.scheduleBeat();
    return null;
  }

  private async announce(): Promise<void> {
    const { data, clock, device } = this.host;
    const previous = this.path;
    const beatAt = clock.now();
    const path = `${FOLDER}/${this.token}_${beatAt}_${device.processId ?? ""}_${this.device}.claim`;
    await data.write(path, "");
    [this.path, this.beatAt] = [path, beatAt];
    if (previous !== null && previous !== path) await data.remove(previous);
  }

  private async withdraw(): Promise<void> {
    const { path } = this;
    this.cancelBeat();
    this.path = null;
    if (path !== null) await this.host.data.remove(path);
  }

  private scheduleBeat(): void {
    const beat = async (): Promise<void> => {
      if (this.path === null) return;
      this.scheduleBeat();
      if (await this.isStillHeld()) await this.announce();
    };
    this.cancelBeat();
    this.cancelBeat = this.host.clock.after(BEAT_MS, () => {
      // A missed beat is harmless: at worst the lock goes stale, which `confirm` reports.
      this.steps.add(beat).catch(() => undefined);
    });
  }

  /** After a long sleep a rival may be halfway through a takeover, so the holder contends anew. */
  private async isStillHeld(): Promise<boolean> {
    if (this.path === null || (await this.host.data.size(this.path)) === null) return false;
    return this.isFresh(this.beatAt) || (await this.contend()) === null;
  }

  private async rivals(): Promise<Holder[]> {
    const holders = (await this.host.data.list(FOLDER)).flatMap(parseHolder);
    return holders.filter((holder) => holder.token !== this.token);
  }

  private isAlive({ device, processId, beatAt }: Holder): boolean {
    const ended =
      device === this.device && processId !== null && this.host.device.hasEnded(processId);
    return !ended && this.isFresh(beatAt);
  }

  private isFresh(beatAt: number): boolean {
    return Math.abs(this.host.clock.now() - beatAt) < STALE_MS;
  }
}
