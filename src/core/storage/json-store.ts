import type * as z from "zod";
import { timestamp, type Clock } from "../ports/clock";
import type { DataFiles } from "../ports/data-files";
import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import { fileNameOf } from "../ports/vault";
import { hashJson } from "./hash";
import { isId } from "./ids";

export interface Format<T extends object> {
  readonly name: string;
  readonly version: number;
  readonly schema: z.ZodType<T>;
}

/** The two commonest kinds of damage, which the words table translates. */
export const NOT_JSON = "not a JSON object";
export const CONFLICTED = "a merge conflict";

export const DAMAGED_FOLDER = "data/damaged";
const pendingPath = (path: string): string => `${path}.tmp`;
const MARK = "cognitive-razor/";
const formatTag = (format: Format<object>): string => MARK + format.name;

/** Whether some version of this product wrote the file. */
export const isOurs = ({ format }: Record<string, unknown>): boolean =>
  typeof format === "string" && format.startsWith(MARK);

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

/** The contents of a file, or what is wrong with it. One from a newer version is thrown. */
export function decode<T extends object>(
  path: string,
  text: string,
  format: Format<T>,
): T | string {
  const stored = parseJson(text);
  if (!isRecord(stored)) return /^<{7}/m.test(text) ? CONFLICTED : NOT_JSON;
  const { format: tag, formatVersion, ...contents } = stored;
  if (tag !== formatTag(format) || typeof formatVersion !== "number")
    return `not marked as ${formatTag(format)}`;
  if (formatVersion > format.version)
    throw new ProblemError({ code: "newer-format", path, version: formatVersion });
  const checked = format.schema.safeParse(contents);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  return `${issue?.path.join(".") ?? ""}: ${issue?.message ?? ""}`;
}

/**
 * Versioned, validated JSON files that survive the death of the process: a reader gets the old
 * contents or the new. Callers do not write one path twice at a time.
 */
export class JsonStore {
  /** Paths whose only whole copy is the pending file, left by a crash in the middle of a rename. */
  private readonly stranded = new Set<string>();

  constructor(
    readonly files: DataFiles,
    private readonly clock: Clock,
  ) {}

  /** Null means absent. A damaged file is set aside and thrown; a newer one is only thrown. */
  async read<T extends object>(path: string, format: Format<T>): Promise<T | null> {
    const text = await this.readText(path);
    if (text === null) return null;
    const decoded = decode(path, text, format);
    if (typeof decoded === "string") throw await this.setAside(path, decoded);
    return decoded;
  }

  /** Null means absent. Moves nothing. */
  async readText(path: string): Promise<string | null> {
    return (
      (await this.files.read(path)) ??
      (await this.readStranded(path)) ??
      // A rename in two steps may have hidden the file from the first look, and ended before the second.
      (await this.files.read(path))
    );
  }

  async write<T extends object>(path: string, format: Format<T>, contents: T): Promise<void> {
    const stored = { format: formatTag(format), formatVersion: format.version, ...contents };
    await this.adoptStranded(path);
    await this.files.write(pendingPath(path), JSON.stringify(stored, null, "\t"));
    try {
      await this.files.rename(pendingPath(path), path);
    } catch (error) {
      await this.readStranded(path);
      throw error;
    }
  }

  /** `to` lies in a folder that exists. */
  async move(from: string, to: string): Promise<void> {
    await this.adoptStranded(from);
    await this.files.rename(from, to);
  }

  async remove(path: string): Promise<void> {
    await this.files.remove(pendingPath(path));
    await this.files.remove(path);
    this.stranded.delete(path);
  }

  /** The ids that name files in a folder, oldest first. Other programs' files are passed over. */
  async listIds(folder: string): Promise<string[]> {
    const names = await this.files.list(folder);
    const ids = names.map((name) => name.replace(/\.json(\.tmp)?$/, "")).filter(isId);
    return [...new Set(ids)].sort();
  }

  /** Files that were set aside, until the user deletes them. */
  async listDamaged(): Promise<string[]> {
    return (await this.files.list(DAMAGED_FOLDER)).map((name) => `${DAMAGED_FOLDER}/${name}`);
  }

  /** Where `setAside` last put a file of this name. */
  async findSetAside(path: string): Promise<string | undefined> {
    const isIt = (kept: string): boolean =>
      /^\d+-[\da-f]{4}-(.*)$/.exec(fileNameOf(kept))?.[1] === fileNameOf(path);
    return (await this.listDamaged()).filter(isIt).sort().at(-1);
  }

  /** Keeps the text of a file that is about to be written over. */
  async keepReplaced(path: string, text: string): Promise<void> {
    if (text.trim() === "") return;
    const name = `replaced-${hashJson(text).slice(0, 8)}-${fileNameOf(path)}`;
    await this.files.write(`${DAMAGED_FOLDER}/${name}`, text);
  }

  /** Moves a file out of the way, whole, and returns the error that reports it. */
  async setAside(path: string, detail: string): Promise<ProblemError> {
    const time = timestamp(this.clock).replace(/\D/g, "");
    // Chance keeps two readers of one damaged file from writing over each other's copy.
    const keptAs = `${DAMAGED_FOLDER}/${time}-${crypto.randomUUID().slice(0, 4)}-${fileNameOf(path)}`;
    await this.adoptStranded(path);
    await this.files.write(keptAs, ""); // Makes the folder.
    try {
      await this.files.rename(path, keptAs);
    } catch (error) {
      await this.files.remove(keptAs);
      throw error;
    }
    // A pending file may be the last sound copy.
    if ((await this.files.size(pendingPath(path))) !== null) {
      await this.files.rename(pendingPath(path), pendingPath(keptAs));
    }
    return new ProblemError({ code: "damaged-file", path, keptAs, detail });
  }

  private async readStranded(path: string): Promise<string | null> {
    const text = await this.files.read(pendingPath(path));
    // A torn pending file is a first write that never finished.
    if (text === null || parseJson(text) === undefined) return null;
    this.stranded.add(path);
    return text;
  }

  private async adoptStranded(path: string): Promise<void> {
    if (!this.stranded.has(path)) return;
    if ((await this.files.size(path)) === null) await this.files.rename(pendingPath(path), path);
    this.stranded.delete(path);
  }
}
