import type { Host } from "../ports/host";
import { onProblem, ProblemError, problemOf, type Problem } from "../ports/problem";
import { isInside, isNote } from "../ports/vault";
import { AttachmentHolders } from "./attachment-holders";
import { AttachmentLinks, isAttachment, type AttachmentLink } from "./attachment-links";
import { filterOf, foldersOfFilter, readExcludedFiles } from "./excluded-files";
import { FilterWatch } from "./filter-watch";
import { resolveRule, unresolvedRule, type Covers, type FolderRule } from "./folder-rules";
import { findMoved } from "./folder-watch";
import { isMarked } from "./note-marks";
import { originsOf } from "./origins";
import { isWithheldBy } from "./other-vaults";
import { folderRulesOf, type PrivacyRules } from "./rules";
import { ARCHIVED_MARK, VaultFiles } from "./vault-files";

type PrivacySettings = PrivacyRules & Readonly<{ archiveFolder: string; lessons?: unknown }>;

/** What a note's origins make of it. */
type Inherited = "excluded" | "local-only" | Readonly<{ unknown: string }> | null;

/** The rules that lie outside our settings, and what those inside meant, at one moment. */
interface Look {
  readonly folders: ReadonlyMap<string, FolderRule>;
  readonly filters: readonly string[];
  readonly filtered: readonly Covers[];
  /** Why nothing may be sent. */
  readonly fault: Problem | null;
}

/** How long one look serves for choosing notes. Sending always looks again. */
const LOOK_MS = 1_000;

/** Which notes the user keeps from indexes and models. A note's name is kept back with it. */
export class Privacy {
  readonly files: VaultFiles;
  readonly attachmentLinks: AttachmentLinks;
  private readonly holders: AttachmentHolders;
  private readonly filterWatch: FilterWatch;
  private seen: Look = { folders: new Map(), filters: [], filtered: [], fault: null };
  private seenAt = -Infinity;

  constructor(
    private readonly host: Host,
    private readonly settings: Readonly<{ current: PrivacySettings }>,
    /** Brings the settings up to date. Throws for as long as a rule or a cap cannot be read. */
    private readonly reload: () => Promise<void>,
  ) {
    this.files = new VaultFiles(host.vault, host.clock);
    this.attachmentLinks = new AttachmentLinks(host.vault, host.clock);
    this.holders = new AttachmentHolders(this.attachmentLinks, this.files, host.clock);
    this.filterWatch = new FilterWatch(host);
  }

  /** Obsidian's "Excluded files", as of the last look. */
  get filters(): readonly string[] {
    return this.seen.filters;
  }

  /** Whether anything at all is kept from such a model. */
  withholdsAny(toLocalModel: boolean): boolean {
    const { exclusions, localOnlyFolders } = this.settings.current;
    const lists = [
      ...Object.values(exclusions),
      this.filters,
      toLocalModel ? [] : localOnlyFolders,
    ];
    return lists.some(({ length }) => length > 0);
  }

  /**
   * Reads every rule afresh. Gives the reason why nothing may be sent, if there is one. The user has
   * `accepted` that what left this one of Obsidian's filters may be sent.
   */
  async look(accepted?: string): Promise<Problem | null> {
    const { vault, config, clock } = this.host;
    try {
      await this.reload();
      const folders = new Map<string, FolderRule>();
      for (const rule of folderRulesOf(this.settings.current))
        folders.set(rule, await resolveRule(vault, rule));
      const filters = await readExcludedFiles(config);
      const fault = await this.faultAmong([...folders.values()], filters, accepted);
      this.seen = { folders, filters, filtered: filters.map(filterOf), fault };
    } catch (error) {
      this.seen = { ...this.seen, fault: problemOf(error) };
    }
    this.seenAt = clock.now();
    return this.seen.fault;
  }

  /** Makes the next choice of notes look again, as after a wait. */
  forget(): void {
    this.seenAt = -Infinity;
  }

  markChanged(path: string): void {
    this.holders.markChanged(path);
  }

  ruleOf(rule: string): FolderRule {
    return this.seen.folders.get(rule) ?? unresolvedRule(rule);
  }

  /** By our own rules, which nothing overrides. */
  excludes(path: string, text: string): boolean {
    const { exclusions } = this.settings.current;
    return this.isUnder(exclusions.folders, path) || isMarked(path, text, exclusions);
  }

  /** By Obsidian's. Such a file is used only when the user names it. */
  isFiltered(path: string): boolean {
    return this.seen.filtered.some((covers) => covers(path));
  }

  /** Whether naming this folder names files that Obsidian leaves out. */
  async isFilteredFolder(folder: string): Promise<boolean> {
    await this.lookIfDue();
    return folder !== "" && this.isFiltered(`${folder}/`);
  }

  /** Neither indexed nor offered. */
  leavesOut(path: string, text: string): boolean {
    return this.isFiltered(path) || this.excludes(path, text);
  }

  isInLocalOnlyFolder(path: string): boolean {
    return this.isUnder(this.settings.current.localOnlyFolders, path);
  }

  /** Why a file that the user named, existing or not, may not go to a model that is local or not. */
  async objection(path: string, toLocalModel: boolean, given?: string): Promise<Problem | null> {
    await this.lookIfDue();
    const fault = (await this.filterWatch.isNew(path)) && (await this.look());
    if (fault) return fault;
    const { exclusions } = this.settings.current;
    const excluded = {
      code: this.isArchived(path) ? "archive-withheld" : "note-excluded",
      path,
    } as const;
    if (this.excludes(path, "") || (await this.leadsInto(exclusions.folders, path)))
      return excluded;
    const others = (await this.host.vault.otherVaultsOf?.(path)) ?? [];
    if (others.length === 0 && !this.withholdsAny(toLocalModel)) return null;

    const text = given ?? (await this.textAt(path));
    if (this.excludes(path, text)) return excluded;
    if (others.some((other) => isWithheldBy(other, text, toLocalModel)))
      return { code: "other-vault", path };
    const origin = await this.strictestOrigin(path, text, new Set());
    if (origin === "excluded")
      return isAttachment(path)
        ? { code: "attachment-withheld", path }
        : { code: "note-excluded", path, isQuoting: true };
    if (toLocalModel) return null;
    if (origin === "local-only" || (await this.liesInLocalOnly(path)))
      return { code: "local-only", path };
    return origin && { code: "origin-unknown", path, link: origin.unknown };
  }

  /** Whether we may pick a file for such a model. One that cannot be read may hold the very tag that excludes it. */
  async allows(path: string, toLocalModel: boolean, isNamed = false): Promise<boolean> {
    const isRefused = await this.objection(path, toLocalModel).catch(onProblem(true));
    return !isRefused && (isNamed || !(await this.needsNaming(path, toLocalModel)));
  }

  /** Whether a file goes to such a model only if the user names it: one that Obsidian leaves out, or an attachment that a withheld note links to. */
  async needsNaming(path: string, toLocalModel: boolean): Promise<boolean> {
    if (this.isFiltered(path)) return true;
    return (await this.holdersOf(path)).some(
      ({ from, text }) =>
        this.leavesOut(from, text) || (!toLocalModel && this.isInLocalOnlyFolder(from)),
    );
  }

  /** Whether some model may see the first note and not the second, each with the text given or its own. Throws in doubt. */
  async isLessPrivate(
    note: Readonly<{ path: string; text?: string }>,
    other: string,
    otherText?: string,
  ): Promise<boolean> {
    const fault = await this.look();
    if (fault) throw new ProblemError(fault);
    for (const toLocalModel of [true, false]) {
      const mayGo = !(await this.objection(note.path, toLocalModel, note.text));
      if (mayGo && (await this.objection(other, toLocalModel, otherText).catch(onProblem(true))))
        return true;
    }
    return false;
  }

  private async lookIfDue(): Promise<void> {
    if (Math.abs(this.host.clock.now() - this.seenAt) >= LOOK_MS) await this.look();
  }

  /** An archived note may have come from any folder, so every folder's rule holds for it. */
  private isUnder(rules: readonly string[], path: string): boolean {
    return rules.some((rule) => this.isArchived(path) || this.ruleOf(rule).covers(path));
  }

  private async leadsInto(rules: readonly string[], path: string): Promise<boolean> {
    for (const rule of rules) if (await this.ruleOf(rule).reaches(path)) return true;
    return false;
  }

  private isArchived(path: string): boolean {
    return isInside(path, this.settings.current.archiveFolder) || ARCHIVED_MARK.test(path);
  }

  private async strictestOrigin(path: string, text: string, met: Set<string>): Promise<Inherited> {
    if (isAttachment(path)) return this.strictestEmbedder(path);
    let strictest: Inherited = null;
    for (const { target, isQuoted, isPicked } of originsOf(
      path,
      text,
      this.settings.current.lessons,
    )) {
      const reached = (await this.files.listing()).reachedBy(target, [path]);
      if (reached.length === 0 && this.mayBeWithheld(target)) strictest ??= { unknown: target };
      for (const origin of [target, ...reached]) {
        const step = `${isQuoted ? "quotes" : "from"} ${origin}`;
        if (origin === path || met.has(step)) continue;
        met.add(step);
        const itsText = await this.textAt(origin).catch(() => "");
        const own =
          this.excludes(origin, itsText) || (isPicked && this.isFiltered(origin))
            ? "excluded"
            : (await this.liesInLocalOnly(origin))
              ? "local-only"
              : await this.strictestOrigin(origin, itsText, met);
        if (own === "excluded" && isQuoted) return own;
        if (typeof own === "string") strictest = "local-only";
        else strictest ??= own;
      }
    }
    return strictest;
  }

  /** An attachment is a part of each note that embeds it. Not of an archived one, which every folder's rule covers. */
  private async strictestEmbedder(path: string): Promise<Inherited> {
    const notes = (await this.holdersOf(path)).filter(
      (one) => one.isEmbed && !this.isArchived(one.from),
    );
    if (notes.some(({ from, text }) => this.excludes(from, text))) return "excluded";
    return notes.some(({ from }) => this.isInLocalOnlyFolder(from)) ? "local-only" : null;
  }

  private async holdersOf(path: string): Promise<AttachmentLink[]> {
    if (!isAttachment(path) || !this.withholdsAny(false)) return [];
    const { exclusions, localOnlyFolders, archiveFolder } = this.settings.current;
    const byText = exclusions.tags.length + exclusions.properties.length > 0;
    const places = [...this.seen.folders.values()].map((rule) => rule.places);
    const rules = JSON.stringify([
      exclusions,
      localOnlyFolders,
      archiveFolder,
      this.filters,
      places,
    ]);
    const mayBeCovered = (note: string): boolean =>
      byText || this.leavesOut(note, "") || this.isInLocalOnlyFolder(note);
    return this.holders.of(path, rules, mayBeCovered);
  }

  /** Whether a rule could cover the note that a dead link meant. A link that spells its folder is judged by that. */
  private mayBeWithheld(target: string): boolean {
    const { current } = this.settings;
    const { tags, properties } = current.exclusions;
    return (
      tags.length + properties.length > 0 ||
      (!target.includes("/") && folderRulesOf(current).length > 0)
    );
  }

  private async liesInLocalOnly(path: string): Promise<boolean> {
    const { localOnlyFolders } = this.settings.current;
    return this.isInLocalOnlyFolder(path) || this.leadsInto(localOnlyFolders, path);
  }

  /** Obsidian's entries are watched whatever else is wrong, so that their places are known before they move. */
  private async faultAmong(
    rules: readonly FolderRule[],
    filters: readonly string[],
    accepted: string | undefined,
  ): Promise<Problem | null> {
    const isRuled: Covers = (path) => rules.some(({ covers }) => covers(path));
    const filtered = filters.map((filter) => filterOf(filter));
    const isCovered: Covers = (path) => isRuled(path) || filtered.some((covers) => covers(path));
    // Obsidian does not follow a rename. An entry that never matched here protects nothing.
    const gone = await findMoved(
      this.host,
      "excluded-folders.json",
      filters.flatMap(foldersOfFilter),
      (path) => isCovered(`${path}/`),
    );
    const escape = await this.filterWatch.look(filters, isCovered, accepted);

    const [folder] = rules.flatMap(({ missing }) => missing);
    if (folder !== undefined) return { code: "rule-folder-missing", folder };
    const places = rules.flatMap((rule) => rule.places);
    const moved = await findMoved(this.host, "folders.json", places, isRuled);
    if (moved?.now) return { code: "rule-folder-replaced", folder: moved.folder, now: moved.now };
    if (moved) return { code: "rule-folder-missing", folder: moved.folder };
    return gone ? { code: "excluded-folder-gone", folder: gone.folder } : escape;
  }

  private async textAt(path: string): Promise<string> {
    return (isNote(path) ? await this.host.vault.read(path) : null) ?? "";
  }
}
