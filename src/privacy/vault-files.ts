import { LinkResolver } from "../notes/link-resolver";
import type { Clock } from "../ports/clock";
import { fileNameOf, foldPath, type Vault } from "../ports/vault";

export interface Listing {
  readonly links: LinkResolver;
  /** The files that have the name of this one, in any folder. */
  readonly namesakesOf: (path: string) => string[];
}

/** A listing is kept this many times as long as it took, which bounds its share of a large vault's time. */
const KEPT_FOR = 20;

/** Every file that a link can reach, attachments included. The note index lags where the host cannot watch. */
export class VaultFiles {
  private latest: Readonly<{ listing: Listing; from: number; until: number }> | null = null;

  constructor(
    private readonly vault: Vault,
    private readonly clock: Clock,
  ) {}

  async listing(): Promise<Listing> {
    const { vault, clock, latest } = this;
    const from = clock.now();
    if (latest && latest.from <= from && from < latest.until) return latest.listing;
    const paths = [...(await vault.list()), ...(await vault.symlinks()).keys()];
    const nameOf = (path: string): string => foldPath(fileNameOf(path));
    const listing: Listing = {
      links: new LinkResolver(paths),
      namesakesOf: (path) => paths.filter((other) => nameOf(other) === nameOf(path)),
    };
    this.latest = { listing, from, until: from + KEPT_FOR * (clock.now() - from) };
    return listing;
  }

  forget(): void {
    this.latest = null;
  }
}
