import { isScanned } from "../../../core/engine/note-roles";
import type { Razor } from "../../../core/engine/razor";
import { bodyOf } from "../../../core/notes/frontmatter";
import {
  fingerprintOf,
  shareKept,
  storedFingerprint,
  type Fingerprint,
} from "../../../core/similarity/fingerprint";
import { hashJson } from "../../../core/storage/hash";
import type { TextMarks } from "../ruling";

/** With this share of an earlier text, a note may be that text edited. */
export const EDITED_SHARE = 1 / 3;

type Known = Readonly<{ bodyHash: string; hasBody: boolean; print: Fingerprint }>;

/** Recognises notes by their text. Each is read once until it changes. */
export class NoteMarks {
  private readonly known = new Map<string, Promise<Known>>();

  constructor(private readonly razor: Razor) {
    razor.subscribe((topic) => {
      if (topic === "settings") this.known.clear();
    });
  }

  markChanged(path: string): void {
    this.known.delete(path);
  }

  async of(path: string): Promise<TextMarks> {
    const { bodyHash, print } = await this.look(path);
    return { bodyHash, ...(print.length > 0 && { print: storedFingerprint(print) }) };
  }

  /** From 0 to 1: how much the note has of the closest of these earlier texts. Only the same text gives 1. */
  async resemblance(path: string, earlier: readonly TextMarks[]): Promise<number> {
    const now = await this.look(path);
    const shares = earlier.map(({ bodyHash, print = "" }) =>
      bodyHash === now.bodyHash && now.hasBody ? 1 : 0.99 * shareKept(print, now.print),
    );
    return Math.max(0, ...shares);
  }

  private look(path: string): Promise<Known> {
    const known = this.known.get(path) ?? this.read(path);
    this.known.set(path, known);
    return known;
  }

  private async read(path: string): Promise<Known> {
    const text = await this.razor.catalog.textAt(path).catch(() => "");
    const body = bodyOf(text).replace(/\s+/g, " ").trim();
    return {
      bodyHash: hashJson(body).slice(0, 16),
      hasBody: body !== "",
      print: fingerprintOf(path, isScanned(this.razor, path, text) ? text : ""),
    };
  }
}
