import type { NoteCatalog } from "../notes/catalog";
import { withoutComments } from "../notes/hidden-text";
import { Withdrawn, type Recheck } from "../ports/http";
import { mapStrings } from "../ports/json";
import { onProblem, ProblemError, type Problem } from "../ports/problem";
import { isNote, isPdf, type Vault } from "../ports/vault";
import { hashJson } from "../storage/hash";
import type { FileName } from "./file-names";
import { maskLinks, NO_MASK, type LinkMask } from "./link-mask";
import type { Privacy } from "./privacy";
import { quotationsIn } from "./quotations";
import { quotedNames } from "./quoted-names";
import type { Listing } from "./vault-files";

/** Whoever is to read a request. */
export interface Recipient {
  /** Whether all that it is sent stays on this computer. */
  readonly isLocal: () => Promise<boolean>;
  /** The profile's name, where that is neither known nor stated. */
  readonly inDoubt?: string;
}

/** A search engine on this computer still passes its queries on. */
export const THE_WEB: Recipient = { isLocal: () => Promise.resolve(false) };

export interface Material<Data> {
  /** Every note whose text or name is in `data`. */
  readonly notes: readonly string[];
  /** Those of them that we chose, and so may not be among Obsidian's excluded files. The user named the rest. */
  readonly picked?: readonly string[];
  /** Those of them that are not in the vault yet, each with the text that it will have. */
  readonly unsaved?: Readonly<Record<string, string>>;
  /** The note that is yet to be written from the reply. */
  readonly newNote?: string;
  /** Any JSON value. */
  readonly data: Data;
  /** Those of its texts whose comment marks stay: what the user typed, or a note with placeholders. */
  readonly asIs?: readonly string[];
  /** The texts that it was cut from, if they are not the notes as saved. Their link definitions count too. */
  readonly cutFrom?: readonly string[];
}

/** Material as it may leave: without comments, and with stand-ins for the names of withheld files. */
export interface Cleared<Data> extends LinkMask {
  readonly data: Data;
  readonly recheck: Recheck;
}

/** The only way by which text from the vault enters a request. */
export class WayOut {
  constructor(
    private readonly privacy: Privacy,
    private readonly vault: Vault,
    private readonly catalog: NoteCatalog,
  ) {}

  /** Runs `request` on what may leave of `material` under the rules as they stand. Throws if that is nothing. */
  async send<Data, Reply>(
    recipient: Recipient,
    material: Material<Data>,
    request: (cleared: Cleared<Data>) => Promise<Reply>,
  ): Promise<Reply> {
    for (;;) {
      const cleared = await this.clear(recipient, material);
      const recheck = async (): Promise<void> => {
        const now = await this.clear(recipient, material).catch(() => null);
        if (!now || hashJson(now.data) !== hashJson(cleared.data)) throw new Withdrawn();
      };
      try {
        return await request({ ...cleared, recheck });
      } catch (error) {
        if (!(error instanceof Withdrawn)) throw error;
      } finally {
        this.privacy.forget();
      }
    }
  }

  /** Throws whatever would keep these notes from the recipient just now. Says whether it counts as local. */
  async assertSendable(
    recipient: Recipient,
    notes: readonly string[],
    unsaved: Material<unknown>["unsaved"] = {},
  ): Promise<boolean> {
    const { privacy } = this;
    const fault = await privacy.look();
    if (fault) throw new ProblemError(fault);
    const isLocal = await recipient.isLocal();
    const objections: Problem[] = [];
    for (const path of notes) {
      const objection = await privacy.objection(path, isLocal, unsaved[path]);
      if (objection) objections.push(objection);
    }
    // No other provider would help against an exclusion, so that is told first.
    const first =
      objections.find(({ code }) => code !== "local-only" && code !== "origin-unknown") ??
      objections[0];
    if (first?.code === "local-only" && recipient.inDoubt !== undefined)
      throw new ProblemError({ code: "locality-unknown", provider: recipient.inDoubt });
    if (first) throw new ProblemError(first);
    return isLocal;
  }

  private async clear<Data>(
    recipient: Recipient,
    { notes, picked = [], unsaved = {}, newNote, data, asIs = [], cutFrom = [] }: Material<Data>,
  ): Promise<LinkMask & Readonly<{ data: Data }>> {
    const isLocal = await this.assertSendable(
      recipient,
      newNote ? [newNote, ...notes] : notes,
      unsaved,
    );
    for (const path of new Set(picked))
      if (await this.privacy.needsNaming(path, isLocal))
        throw new ProblemError({ code: "note-excluded", path });
    const texts: string[] = [];
    const visible = mapStrings(data, (text) => {
      texts.push(asIs.includes(text) ? text : withoutComments(text));
      return texts.at(-1) ?? "";
    });
    if (!this.privacy.withholdsAny(isLocal)) return { ...NO_MASK, data: visible };

    const listing = await this.privacy.files.listing();
    const wholeTexts = [...cutFrom];
    for (const path of new Set(notes)) {
      const text = unsaved[path] ?? (await this.textAt(path));
      const moved = text === null ? await this.whereGone(path, listing) : [];
      if (moved.length > 0) await this.assertSendable(recipient, moved);
      for (const other of moved) wholeTexts.push((await this.textAt(other)) ?? "");
      wholeTexts.push(text ?? "");
    }
    const quotedIn = await quotedNames([...wholeTexts, ...texts], (target) => {
      const sources = listing.reachedBy(target, notes).filter(isNote);
      return Promise.all(
        sources.map(async (path) => (await this.textAt(path).catch(onProblem(""))) ?? ""),
      );
    });
    const speltIn = (text: string): FileName[] => [
      ...listing.speltIn(text),
      ...quotedIn(text),
      ...quotationsIn(text),
    ];
    const mask = await maskLinks(texts, wholeTexts, speltIn, (target) =>
      this.namesWithheld(target, notes, listing, isLocal),
    );
    return { ...mask, data: mask.hide(visible) };
  }

  /** Null means absent. A PDF defines no links. */
  private async textAt(path: string): Promise<string | null> {
    return isPdf(path) ? (await this.vault.stamp(path)) && "" : this.vault.read(path);
  }

  /** Where a note that was read earlier may be now. */
  private async whereGone(path: string, listing: Listing): Promise<string[]> {
    const followed = await this.catalog.openTracked(path).catch(() => null);
    return followed ? [followed.path] : listing.namesakesOf(path);
  }

  /** A link is judged by the path that it spells too, since its file may be gone. */
  private async namesWithheld(
    target: string,
    notes: readonly string[],
    listing: Listing,
    isLocal: boolean,
  ): Promise<boolean> {
    const { privacy } = this;
    if (target === "") return false;
    const reached = listing.reachedBy(target, ["", ...notes]);
    const spelt = target.replace(/^(?:\.{0,2}\/)+/, "");
    const isLocalOnly = !isLocal && privacy.isInLocalOnlyFolder(spelt);
    const isNamed = reached.some((path) => notes.includes(path));
    if (spelt.includes("/") && !isNamed && (isLocalOnly || privacy.leavesOut(spelt, "")))
      return true;
    const aliased = reached.length > 0 ? [] : (await this.catalog.index()).namedInAnyCase(target);
    for (const path of [...reached, ...aliased.map((note) => note.path)]) {
      if (!(await privacy.allows(path, isLocal, notes.includes(path)))) return true;
      // It has moved since the listing.
      if (isNote(path) && (await this.vault.read(path).catch(() => "")) === null) return true;
    }
    return false;
  }
}
