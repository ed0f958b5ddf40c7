import type { Razor } from "../../core/engine/razor";
import { hashJson } from "../../core/storage/hash";
import { scopeOf, startScan } from "./duplicate-finder";

/** Long enough that typing in a note causes one scan, and not one for each save. */
const QUIET_MS = 5_000;

/** Keeps the duplicate index fresh in a host that stays open. With no changes it does nothing. */
export class AutoScan {
  private isOn = false;
  private cancel = (): void => undefined;

  constructor(private readonly razor: Razor) {}

  /** Returns what stops it. */
  start(): () => void {
    let seen = this.settingsHash();
    const unsubscribe = this.razor.subscribe((topic) => {
      const now = topic === "settings" ? this.settingsHash() : seen;
      if (topic === "embeddings" || now !== seen) this.poke();
      seen = now;
    });
    this.isOn = true;
    this.poke();
    return () => {
      unsubscribe();
      this.stop();
    };
  }

  /** Something that bears on the scan has changed. */
  poke(): void {
    this.cancel();
    if (!this.isOn) return;
    this.cancel = this.razor.clock.after(QUIET_MS, () => startScan(this.razor));
  }

  stop(): void {
    this.isOn = false;
    this.cancel();
  }

  private settingsHash(): string {
    const { dedupThreshold, distinctRulings, localOnlyFolders } = this.razor.settings.current;
    return hashJson([scopeOf(this.razor), dedupThreshold, distinctRulings, localOnlyFolders]);
  }
}
