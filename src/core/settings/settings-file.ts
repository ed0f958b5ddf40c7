import PQueue from "p-queue";
import { withoutStoredKeys } from "../models/address";
import type { Host } from "../ports/host";
import { isRecord } from "../ports/json";
import { ProblemError, type Problem } from "../ports/problem";
import { fileNameOf } from "../ports/vault";
import { recalled } from "../storage/device-memory";
import { hashJson } from "../storage/hash";
import { decode, isOurs, parseJson, type Format, type JsonStore } from "../storage/json-store";
import type { Damage, Remedy, Repairable } from "../storage/repairable";
import {
  areSame,
  capHashes,
  guardsExcept,
  hashesOf,
  isRewound,
  isWeaker,
  markOf,
  markSchema,
  SETTINGS_MARK,
  nextStamp,
  rulesLacking,
  stampSchema,
  type Guards,
  type Mark,
  type SettingsVersion,
} from "./settings-guards";

/** What tells the vault's settings from a device's. */
export interface SettingsKind<T extends object> {
  readonly path: string;
  readonly holds: "settings" | "device";
  readonly format: Format<T>;
  /** What holds while there is no file, where that is not what a file means by leaving it out. */
  readonly whenAbsent?: () => Partial<T>;
  readonly guardsOf: (settings: T) => Guards;
  /** Adds to the guards of settings that are being repaired. */
  readonly withGuards?: (settings: T, guards: Guards) => T;
}

type Sound<T> = SettingsVersion & Readonly<{ settings: T }>;

/** The file and the device's memory of it, at one moment. */
interface FileState<T> {
  readonly text: string | null;
  readonly mark: Mark | null;
  /** Null unless the text is valid and ours. */
  readonly own: Sound<T> | null;
  readonly copy: Sound<T> | null;
  readonly problem: Problem<"needs-repair"> | null;
}

const COPIES = "data/last-good";

/**
 * One file of settings, with defaults for all that it leaves out. It fails closed: while it is
 * damaged, or has lost a rule or a cap by no wish of the user's, it is neither used nor written.
 */
export class SettingsFile<T extends object> implements Repairable {
  /** Finishes an upgrade. Devices that start from the same file must come to the same result. */
  beforeSave = (settings: T): T => settings;
  private value: T;
  private latest: FileState<T> | null = null;
  /** The memory's text when `latest` was found. */
  private remembered: string | null = null;
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly name: string;

  constructor(
    private readonly host: Host,
    private readonly store: JsonStore,
    private readonly kind: SettingsKind<T>,
    private readonly onChange: () => void,
  ) {
    this.value = this.defaults();
    this.name = kind.holds === "device" ? `device-${fileNameOf(kind.path)}` : SETTINGS_MARK;
  }

  /** While the file is damaged, the last that were good, for work that sends nothing. */
  get current(): T {
    return this.value;
  }

  /** As of the last look. */
  get isDamaged(): boolean {
    return Boolean(this.latest?.problem);
  }

  /** Whether the file has no `savedAt` yet, by which an older version of it could be told. */
  get isUndated(): boolean {
    return this.latest?.own?.stamp.savedAt === 0;
  }

  get isUnread(): boolean {
    return this.latest === null;
  }

  /** Whether an address in the file has a key, which any save removes. */
  get holdsKey(): boolean {
    return Boolean(this.latest?.own && this.latest.own.text !== this.latest.text);
  }

  defaults(): T {
    return this.kind.format.schema.parse(this.kind.whenAbsent?.() ?? {});
  }

  /** Two small reads, and silent, when nothing has changed. Throws `needs-repair` for as long as that holds. */
  async load(): Promise<void> {
    await this.turns.add(() => this.lookOrThrow());
  }

  /** Applies `edit` to what the file holds now, so that another process's change is not lost. */
  update(edit: (settings: T) => unknown): Promise<void> {
    return this.turns.add(async () => {
      const found = await this.lookOrThrow();
      const { data, error } = this.kind.format.schema.safeParse(edit(this.value));
      if (error) {
        const [issue] = error.issues;
        const [key, detail] = [issue?.path.join(".") ?? "", issue?.message ?? ""];
        throw new ProblemError({ code: "invalid-setting", key, detail });
      }
      if (found.text !== null && !found.own) {
        const copy = `data/earlier-settings-${hashJson(found.text).slice(0, 8)}.json`;
        await this.store.files.write(copy, found.text);
      }
      await this.save(data, found.own, found);
    });
  }

  async damage(): Promise<Damage[]> {
    const { holds, guardsOf } = this.kind;
    const { problem, own, copy, mark } = await this.turns.add(() => this.look());
    if (!problem) return [];
    const rulesLost = rulesLacking(own?.guards ?? guardsOf(this.defaults()), mark).length;
    return [{ problem, holds, canRestore: copy !== null, rulesLost }];
  }

  /**
   * A restore keeps the guards that another device added. A reset takes a readable file as it is, and
   * in place of any other the defaults, with the caps that this device remembers.
   */
  repair(path: string, remedy: Remedy): Promise<void> {
    const { withGuards = (settings: T): T => settings } = this.kind;
    return this.turns.add(async () => {
      const found = await this.look();
      const { problem, text, mark, own, copy } = found;
      if (problem?.path !== path) return;
      const kept = remedy === "restore" ? copy : own;
      if (remedy === "restore" && !kept) throw new ProblemError({ code: "no-good-copy", path });
      if (text !== null && !(own && kept === own))
        await this.store.keepReplaced(path, withoutStoredKeys(text));
      let settings = kept?.settings ?? this.defaults();
      if (!kept && mark) settings = withGuards(settings, { rules: [], caps: mark.caps });
      if (kept && own && kept !== own)
        settings = withGuards(settings, guardsExcept(own.guards, Object.keys(kept.stamp.lifted)));
      await this.save(settings, kept, found);
    });
  }

  /** `base` is the version that `edited` was made from. */
  private async save(edited: T, base: SettingsVersion | null, found: FileState<T>): Promise<void> {
    const { path, format, guardsOf } = this.kind;
    const { own, problem } = found;
    const mark = own && !problem ? markOf(own, found.mark) : found.mark;
    const before = [
      ...(mark ? [...mark.rules, ...capHashes(mark.caps)] : []),
      // What a restore leaves out is lifted anew, for the device that wrote the file.
      ...(own ? hashesOf(own.guards) : []),
    ];
    const settings = this.beforeSave(edited);
    const held = hashesOf(guardsOf(settings));
    let stamp = base?.stamp ?? stampSchema.parse({});
    const next = stamp.savedAt + 1;
    if (!areSame(before, hashesOf(guardsOf(edited)))) {
      const newest = Math.max(mark?.newest ?? 0, own?.stamp.savedAt ?? 0);
      stamp = nextStamp(stamp, before, held, Math.max(this.host.clock.now(), next, newest + 1));
    } else if (stamp.savedAt === 0 || !areSame(stamp.held, held)) {
      // Every device catches up with an upgrade or an edit by hand, so each must write the same.
      stamp = nextStamp(stamp, before, held, next);
    }
    await this.store.write(path, format, { stamp, ...settings });
    await this.look();
  }

  private async lookOrThrow(): Promise<FileState<T>> {
    const found = await this.look();
    if (found.problem) throw new ProblemError(found.problem);
    return found;
  }

  private async look(): Promise<FileState<T>> {
    // A save writes the file and then the memory, so in this order the memory is never the newer.
    const remembered = await this.host.memory.read(this.name).catch(() => null);
    const text = await this.store.readText(this.kind.path);
    const before = this.latest;
    if (before && !before.problem && before.text === text && this.remembered === remembered)
      return before;

    const found = await this.examine(text, recalled(remembered, markSchema));
    const { problem, own, copy } = found;
    this.remembered = own && !problem ? await this.remember(own, found, remembered) : remembered;
    this.latest = found;
    if (before?.text !== text || before.problem?.cause !== problem?.cause) {
      const lastGood = copy?.settings ?? (before ? this.value : own?.settings);
      this.value = (problem ? lastGood : own?.settings) ?? this.defaults();
      this.onChange();
    }
    return found;
  }

  private async examine(text: string | null, remembered: Mark | null): Promise<FileState<T>> {
    const { path, holds, guardsOf } = this.kind;
    const copied = await this.store.files.read(`${COPIES}/${this.name}`).catch(() => null);
    const kept = copied === null ? null : this.parse(copied);
    const anyCopy = typeof kept === "string" ? null : kept;
    // In a new home folder, or one that cannot be written, the copy is all that there is to go by.
    const mark = remembered ?? (anyCopy && markOf(anyCopy, null));
    const copy = anyCopy && !isWeaker(anyCopy.guards, mark) ? anyCopy : null;
    const parsed = text === null ? null : this.parse(text);
    const own = typeof parsed === "string" ? null : parsed;
    const finding = (cause?: Problem<"needs-repair">["cause"], detail = ""): FileState<T> => ({
      text,
      mark,
      own,
      copy,
      problem: cause ? { code: "needs-repair", path, cause, detail } : null,
    });

    if (typeof parsed === "string") {
      // An unrelated plugin has used our id. Its settings are JSON without our mark.
      const stored = parseJson(text ?? "");
      const isForeign = holds === "settings" && !mark && isRecord(stored) && !isOurs(stored);
      if (!isForeign) return finding("unreadable", parsed);
    }
    if (!own && isWeaker(guardsOf(this.defaults()), mark)) return finding("missing");
    if (own && mark && isRewound(own, mark)) return finding("rewound");
    // Version 0.1.0 moved a damaged file away, and went on with the defaults.
    const setAside = own?.stamp.savedAt || mark ? undefined : await this.store.findSetAside(path);
    return setAside ? finding("set-aside", setAside) : finding();
  }

  /** The settings in a text, or what is wrong with it. */
  private parse(stored: string): Sound<T> | string {
    const { path, format, guardsOf } = this.kind;
    const text = withoutStoredKeys(stored);
    const decoded = decode(path, text, format);
    if (typeof decoded === "string") return decoded;
    const { stamp, ...rest } = decoded as T & { stamp?: unknown };
    const settings = rest as T;
    const guards = guardsOf(settings);
    return { text, settings, guards, stamp: stampSchema.parse(isRecord(stamp) ? stamp : {}) };
  }

  /** Returns the memory's text. Settings that are sound are of use though neither copy can be kept. */
  private async remember(
    own: Sound<T>,
    { mark, copy }: FileState<T>,
    remembered: string | null,
  ): Promise<string | null> {
    const { host, store } = this;
    if (copy?.text !== own.text) {
      await store.files
        .write(`${COPIES}/${this.name}`, own.text)
        // Git would otherwise put the copy back together with the file.
        .then(() => store.files.write(`${COPIES}/.gitignore`, "*\n"))
        .catch(() => undefined);
    }
    const text = JSON.stringify(markOf(own, mark));
    if (text === remembered) return text;
    return host.memory.write(this.name, text).then(
      () => text,
      () => remembered,
    );
  }
}
