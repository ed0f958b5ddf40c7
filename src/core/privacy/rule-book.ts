import { sleep, type Clock } from "../ports/clock";
import { ProblemError, type Problem } from "../ports/problem";
import { isInside, isNote, type Vault } from "../ports/vault";
import { filterOf } from "./excluded-files";
import { findPlace, resolveRule } from "./folder-rules";
import { isMarked } from "./note-marks";
import type { Privacy } from "./privacy";
import {
  folderRulesOf,
  RULE_KEYS,
  rulesAt,
  tidyFolderRule,
  withFolderRules,
  type PrivacyRules,
  type RuleKey,
} from "./rules";

/** One rule, and what it comes to in this vault. */
export interface Coverage {
  /** `obsidian` for one of Obsidian's "Excluded files". */
  readonly key: RuleKey | "obsidian";
  readonly rule: string;
  readonly notes: number;
  /** Its folders that are not there. While there is one, nothing is sent. */
  readonly missing: readonly string[];
}

interface RuleSettings {
  readonly current: PrivacyRules;
  update(edit: (settings: PrivacyRules) => unknown): Promise<void>;
}

const NOTES_TO_A_PAUSE = 200;

/** What the user sees of their privacy rules, and keeps them in step with their folders. */
export class RuleBook {
  constructor(
    private readonly privacy: Privacy,
    private readonly settings: RuleSettings,
    private readonly vault: Vault,
    private readonly clock: Clock,
  ) {}

  /** Why nothing may be sent just now. */
  fault(): Promise<Problem | null> {
    return this.privacy.look();
  }

  /** Reads every note if there is a tag or property among the rules asked for. */
  async coverage(
    keys: readonly Coverage["key"][] = [...RULE_KEYS, "obsidian"],
  ): Promise<Coverage[]> {
    const { privacy, vault, clock, settings } = this;
    await privacy.look();
    const rows = keys.flatMap((key) =>
      (key === "obsidian" ? privacy.filters : rulesAt(settings.current, key)).map((rule) => ({
        key,
        rule,
        notes: 0,
        ...this.meaningOf(key, rule),
      })),
    );
    const needsText = rows.some(({ key }) => /tags|properties/.test(key));
    const paths = rows.length > 0 ? (await vault.list()).filter(isNote) : [];
    for (const [count, path] of paths.entries()) {
      const text = needsText ? await vault.read(path).catch(() => null) : null;
      for (const row of rows) if (row.covers(path, text ?? "")) row.notes++;
      if (needsText && (count + 1) % NOTES_TO_A_PAUSE === 0) await sleep(clock, 0);
    }
    return rows.map(({ key, rule, notes, missing }) => ({ key, rule, notes, missing }));
  }

  /** The user says that the folder of a rule is now `to`, or with null that it is gone. */
  async settle(folder: string, to: string | null): Promise<void> {
    const from = tidyFolderRule(folder);
    const place = to === null ? null : await findPlace(this.vault, tidyFolderRule(to));
    if (to !== null && !place) throw new ProblemError({ code: "folder-not-found", folder: to });
    if (!(await this.move(from, place))) throw new ProblemError({ code: "rule-not-found", folder });
  }

  /** The user says that what has left one of Obsidian's patterns may be sent, or was deleted. */
  async accept({ filter }: Problem<"excluded-match-moved">): Promise<void> {
    await this.privacy.look(filter);
  }

  /** The host saw a folder or note renamed. The rules on it, and beneath it, go with it. */
  async follow(from: string, to: string): Promise<void> {
    await this.move(from, to);
  }

  /** False when no rule names `from` or anything in it. */
  private async move(from: string, to: string | null): Promise<boolean> {
    const { privacy, vault, settings } = this;
    const isMoved = (folder: string): boolean => isInside(folder, from);
    const moved = (folder: string): string[] =>
      to === null ? [] : [[to, ...folder.split("/").slice(from.split("/").length)].join("/")];
    const changes = new Map<string, string[]>();
    for (const rule of folderRulesOf(settings.current)) {
      const listed = isMoved(rule) ? [rule] : privacy.ruleOf(rule).folders;
      if (!listed.some(isMoved)) continue;
      const folders = isMoved(rule) ? listed : (await resolveRule(vault, rule)).folders;
      changes.set(
        rule,
        folders.flatMap((one) => (isMoved(one) ? moved(one) : one)),
      );
    }
    if (changes.size === 0) return false;
    await settings.update((current) =>
      withFolderRules(current, (rule) => changes.get(rule) ?? [rule]),
    );
    return true;
  }

  private meaningOf(
    key: Coverage["key"],
    rule: string,
  ): Pick<Coverage, "missing"> & Readonly<{ covers: (path: string, text: string) => boolean }> {
    if (key === "obsidian") return { missing: [], covers: filterOf(rule) };
    if (key === "exclusions.folders" || key === "localOnlyFolders")
      return this.privacy.ruleOf(rule);
    const marks =
      key === "exclusions.tags"
        ? { tags: [rule], properties: [] }
        : { tags: [], properties: [rule] };
    return { missing: [], covers: (path, text) => isMarked(path, text, marks) };
  }
}
