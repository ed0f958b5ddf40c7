import type { Razor } from "../../../core/engine/razor";
import { bareAddress } from "../../../core/models/address";
import { freePath } from "../../../core/notes/free-path";
import { toFileName } from "../../../core/notes/names";
import { digestOf, digestOrNull } from "../../../core/ports/digest";
import { lazy } from "../../../core/ports/lazy";
import { groupBy } from "../../../core/ports/lists";
import type { OutsideFile } from "../../../core/ports/outside-file";
import { onProblem, ProblemError } from "../../../core/ports/problem";
import { isNote, joinPath } from "../../../core/ports/vault";
import { isWithheldBy } from "../../../core/privacy/other-vaults";
import { convert, type TextSource } from "./convert";
import { download, pageAddress } from "./download";
import { assertSourceSize, decodeSource, kindOfFile, kindOfReply, type SourceKind } from "./kinds";
import type { SourceInput, SourceRef } from "./source";
import { markFor, sourceNoteText, stemOf, titleFor } from "./source-note";
import { sourceText } from "./taken-source";

/** Characters at which a link's target ends. */
const UNLINKABLE = /[#|[\]]/;

function known(name: string, kind: SourceKind | undefined): SourceKind {
  if (!kind) throw new ProblemError({ code: "source-kind-unknown", name });
  return kind;
}

/** Takes in sources one by one, and gives no two of them the same path. */
export class Intake {
  /** What has been staged so far, by its content and by its id. */
  private readonly staged = new Map<string, SourceRef>();
  private readonly paths: string[] = [];
  private readonly filesBySize = lazy(async () =>
    groupBy(await this.razor.vault.stamps(() => true), ({ size }) => size),
  );
  private readonly sourceNotes = lazy(async () =>
    (await this.razor.catalog.index()).all().filter(({ source }) => source),
  );

  constructor(
    private readonly razor: Razor,
    private readonly signal: AbortSignal,
  ) {}

  take(input: SourceInput): Promise<SourceRef> {
    if ("path" in input) return this.fromVault(input.path);
    return "address" in input ? this.fromWeb(input.address) : this.fromOutside(input);
  }

  private async fromVault(path: string): Promise<SourceRef> {
    const { vault } = this.razor;
    const kind = known(path, kindOfFile(path));
    await this.assertAllowed(path);
    const isCitedItself = kind === "pdf" || isNote(path);
    if (isCitedItself ? path.includes("#") : UNLINKABLE.test(path))
      throw new ProblemError({ code: "source-unlinkable", name: path });
    if (isCitedItself) return this.withText(path, { path });
    assertSourceSize(path, kind, (await vault.stamp(path))?.size ?? 0);
    const text = decodeSource(path, kind, (await vault.readBytes(path)) ?? new Uint8Array());
    return this.asNote({ name: path, kind, text, madeFrom: path });
  }

  private async fromOutside(file: OutsideFile): Promise<SourceRef> {
    const { name } = file;
    const kind = known(name, kindOfFile(name));
    assertSourceSize(name, kind, file.size);
    const bytes = await file.bytes();
    const twin = await this.twinOf(bytes);
    if (twin !== undefined) return this.fromVault(twin);

    const text = kind === "pdf" ? "" : decodeSource(name, kind, bytes);
    const others = (await file.otherVaults?.()) ?? [];
    if (others.some((other) => isWithheldBy(other, text, false)))
      throw new ProblemError({ code: "other-vault", path: name });
    if (kind === "pdf") return this.asPdf({ name }, bytes);
    return this.asNote({ name, kind, text });
  }

  private async fromWeb(typed: string): Promise<SourceRef> {
    const address = pageAddress(typed);
    const name = bareAddress(address.href);
    const { bytes, headers } = await download(this.razor.host, address, this.signal);
    const type = headers["content-type"] ?? "";
    const kind = known(name, kindOfReply(address, type, bytes));
    assertSourceSize(name, kind, bytes.length);
    const twin = await this.twinOf(bytes);
    if (twin !== undefined) return this.fromVault(twin);
    if (kind === "pdf") return this.asPdf({ name, address }, bytes);
    return this.asNote({ name, kind, address, text: decodeSource(name, kind, bytes, type) });
  }

  private async asPdf(
    source: Pick<TextSource, "name" | "address">,
    bytes: Uint8Array,
  ): Promise<SourceRef> {
    const { documents, binaries } = this.razor;
    const digest = await digestOf(bytes);
    const earlier = this.staged.get(digest);
    if (earlier) return earlier;
    const path = await this.placeFor(stemOf(source), "pdf");
    await this.assertAllowed(path);
    await documents.textOfBytes(source.name, bytes, this.signal);
    return this.noted({ path, staged: await binaries.keep(bytes) }, digest);
  }

  private async asNote(source: TextSource): Promise<SourceRef> {
    const { razor, signal } = this;
    const { name, kind, text, address, madeFrom } = source;
    // A file's tags and properties do not come along, so their rules are applied now, as for any model.
    if (kind === "markdown" && !address) await this.assertUnmarked(name, text);
    const converted = await convert(razor, source, signal);
    if (!/[\p{L}\p{N}]/u.test(converted.body))
      throw new ProblemError({ code: "source-without-text", name });
    const { id, version } = markFor(source, converted);
    const earlier = this.staged.get(id) ?? this.staged.get(version);
    if (earlier) return earlier;

    const notes = await this.sourceNotes();
    const saved =
      notes.find((note) => note.source?.id === id) ??
      notes.find((note) => note.source?.version === version);
    const path = saved?.path ?? (await this.placeFor(titleFor(source, converted), "md"));
    await this.assertAllowed(path);
    const origin = madeFrom === undefined ? {} : { madeFrom };
    if (saved?.source?.version === version) return { path, ...origin };
    const bytes = new TextEncoder().encode(sourceNoteText(razor, source, converted));
    assertSourceSize(name, "markdown", bytes.length);
    const ref = { path, staged: await razor.binaries.keep(bytes), ...origin };
    return this.noted(await this.withText(name, ref), id, version);
  }

  /** The vault's file with these very bytes. Of several it is the most private, whose rules then hold. */
  private async twinOf(bytes: Uint8Array): Promise<string | undefined> {
    const { vault, privacy } = this.razor;
    const digest = await digestOf(bytes);
    const twins: string[] = [];
    for (const { path } of (await this.filesBySize()).get(bytes.length) ?? []) {
      const own = await vault.readBytes(path).catch(onProblem(null));
      if ((await digestOrNull(own)) === digest) twins.push(path);
    }
    twins.sort();
    for (const path of twins) await this.assertAllowed(path);
    for (const path of twins) if (!(await privacy.allows(path, false, true))) return path;
    return twins.find(kindOfFile);
  }

  private async placeFor(title: string, extension: string): Promise<string> {
    const { vault, settings } = this.razor;
    const wanted = joinPath(settings.current.sources.folder, `${toFileName(title)}.${extension}`);
    return freePath(vault, wanted, this.paths);
  }

  private noted(ref: SourceRef, ...keys: string[]): SourceRef {
    for (const key of keys) this.staged.set(key, ref);
    this.paths.push(ref.path);
    return ref;
  }

  private async withText(name: string, ref: SourceRef): Promise<SourceRef> {
    const { passages } = await sourceText(this.razor, ref, this.signal);
    if (passages.length === 0) throw new ProblemError({ code: "source-without-text", name });
    return ref;
  }

  /** Whether a file for local models only may go to this one is for the way out to say. */
  private async assertAllowed(path: string): Promise<void> {
    const objection = await this.razor.privacy.objection(path, true);
    if (objection) throw new ProblemError(objection);
  }

  private async assertUnmarked(name: string, text: string): Promise<void> {
    const objection = await this.razor.privacy.objection(`${toFileName(name)}.md`, false, text);
    if (objection?.code === "note-excluded" || objection?.code === "local-only")
      throw new ProblemError({ ...objection, path: name });
  }
}
