import type { DuplicateFinder } from "./duplicate-finder";
import type { Clock } from "../../core/ports/clock";

/** Long enough that typing in a note causes one scan, and not one for each save. */
const QUIET_MS = 5_000;

/** Keeps the duplicate index fresh in a host that stays open. With no changes it does nothing. */
export class AutoScan {
  private isOn = false;
  private cancel = (): void => undefined;

  constructor(
    private readonly finder: DuplicateFinder,
    private readonly clock: Clock,
  ) {}

  start(): void {
    this.isOn = true;
    this.poke();
  }

  /** Something that bears on the scan has changed. */
  poke(): void {
    this.cancel();
    if (!this.isOn) return;
    // A failure shows in the finder's state.
    this.cancel = this.clock.after(QUIET_MS, () => void this.finder.scan().catch(() => undefined));
  }

  stop(): void {
    this.isOn = false;
    this.cancel();
  }
}
