import type { Clock } from "../ports/clock";
import { groupBy } from "../ports/lists";
import { fileNameOf, foldPath } from "../ports/vault";
import type { AttachmentLink, AttachmentLinks } from "./attachment-links";
import type { VaultFiles } from "./vault-files";

/** A look serves this many times as long as it took, which bounds its share of a large vault's time. */
const KEPT_FOR = 20;
const LONGEST_MS = 5_000;

const nameOf = (path: string): string => foldPath(fileNameOf(path)).replaceAll("\u00A0", " ");

/** Finds the notes that link to an attachment, among those that a rule may cover. */
export class AttachmentHolders {
  private latest: Readonly<{
    rules: string;
    byName: ReadonlyMap<string, AttachmentLink[]>;
    from: number;
    until: number;
  }> | null = null;
  private changes = 0;

  constructor(
    private readonly links: AttachmentLinks,
    private readonly files: VaultFiles,
    private readonly clock: Clock,
  ) {}

  markChanged(path: string): void {
    this.links.markChanged(path);
    this.latest = null;
    this.changes++;
  }

  /** `rules` changes whenever `mayBeCovered` does. */
  async of(
    path: string,
    rules: string,
    mayBeCovered: (note: string) => boolean,
  ): Promise<AttachmentLink[]> {
    const { clock, latest, changes } = this;
    const from = clock.now();
    let byName = latest?.byName;
    if (!byName || latest?.rules !== rules || from < latest.from || from >= latest.until) {
      byName = groupBy(await this.links.from(mayBeCovered), ({ target }) => nameOf(target));
      const until = clock.now() + Math.min(LONGEST_MS, KEPT_FOR * (clock.now() - from));
      if (changes === this.changes) this.latest = { rules, byName, from, until };
    }
    const named = byName.get(nameOf(path)) ?? [];
    if (named.length === 0) return [];
    const { reachedBy, namesakesOf } = await this.files.listing();
    // One that is not listed yet may be the very file.
    if (!namesakesOf(path).includes(path)) return named;
    return named.filter((link) => reachedBy(link.target, [link.from]).includes(path));
  }
}
