import { nameKey, toFileName } from "../notes/names";
import { isBuiltIn, type NodeType } from "../notes/node-types";
import { builtInTypes } from "../notes/types/built-in";
import type { TypeDefinition, TypeNote } from "../notes/types/definition";
import { TypeRegistry } from "../notes/types/registry";
import { folderOf, isInside, joinPath } from "../ports/vault";
import type { Settings } from "../settings/settings";
import { hashJson } from "../storage/hash";
import type { Razor } from "./razor";

type Confirmations = Settings["confirmedTypes"];
type Claim = Readonly<{ id: NodeType; note: TypeNote }>;

/** Sync tools change line ends. */
const hashOf = ({ text }: TypeNote): string => hashJson(text.match(/\S+/g)).slice(0, 16);

const confirmationsOf = (claims: readonly Claim[]): Confirmations =>
  Object.fromEntries(
    claims.map(({ id, note }) => [nameKey(id), { path: note.path, hash: hashOf(note) }]),
  );

/** The vault's types, and the user's word on which type notes may instruct a model. */
export class VaultTypes {
  private built?: Readonly<{ from: readonly unknown[]; registry: TypeRegistry }>;
  private forThisRun: Confirmations = {};

  constructor(private readonly razor: Razor) {}

  /** As of the last time that the catalog was brought up to date. */
  get current(): TypeRegistry {
    const { catalog, settings } = this.razor;
    const { confirmedTypes, archiveFolder } = settings.current;
    const notes = catalog.typeNotes;
    const from = [confirmedTypes, archiveFolder, this.forThisRun, ...notes];
    const { built } = this;
    if (built?.from.length === from.length && built.from.every((one, at) => one === from[at]))
      return built.registry;
    const confirmations = new Map(Object.entries({ ...confirmedTypes, ...this.forThisRun }));
    const registry = new TypeRegistry(notes, {
      // A confirmed note may be edited where it lies, or moved.
      confirmedAmong(id, claims) {
        const known = confirmations.get(nameKey(id));
        const inPlace = claims.find(({ path }) => path === known?.path);
        return inPlace ?? claims.find((note) => hashOf(note) === known?.hash);
      },
      allowsFolder: (folder) => !isInside(folder, archiveFolder),
    });
    this.built = { from, registry };
    return registry;
  }

  async load(): Promise<TypeRegistry> {
    await this.razor.catalog.index();
    return this.current;
  }

  /** The definition to instruct a model with. Throws, with the remedy, if there is none that may. */
  async forWriting(id: NodeType): Promise<TypeDefinition> {
    return (await this.load()).forWriting(id);
  }

  /**
   * The types for a task's model to choose from: those that say what they are, in a note that it may
   * be sent. A built-in type is offered whatever becomes of its copy.
   */
  async offeredTo(taskType: string): Promise<TypeDefinition[]> {
    const offered = new Map(builtInTypes().map((type) => [type.id, type]));
    for (const type of (await this.load()).usable) {
      const { id, note, meaning } = type;
      if (note && meaning.en && (await this.razor.maySend(taskType, note.path, true)))
        offered.set(id, type);
    }
    return [...offered.values()];
  }

  /** Where new notes of a type go. One that names no folder gets its own, beside that of Entities. */
  folderOf(nodeType: NodeType): string {
    const { id = nodeType, folder = null } = this.current.find(nodeType) ?? {};
    const { folders } = this.razor.settings.current;
    if (folder !== null) return folder;
    return isBuiltIn(id) ? folders[id] : joinPath(folderOf(folders.Entity), toFileName(id));
  }

  confirm(claim: Claim): Promise<void> {
    return this.record(confirmationsOf([claim]));
  }

  /** For a preview, which writes nothing. */
  confirmForThisRun(claim: Claim): void {
    this.forThisRun = { ...this.forThisRun, ...confirmationsOf([claim]) };
  }

  /**
   * Records where and how the confirmed notes are now, so that one that was edited can be moved too.
   * One that is gone loses its place, which another note could take.
   */
  async keepTrack(): Promise<void> {
    const { settings } = this.razor;
    if (Object.keys(settings.current.confirmedTypes).length === 0) return;
    const { entries } = await this.load();
    const before = settings.current.confirmedTypes;
    const now = {
      ...Object.fromEntries(
        Object.entries(before).map(([id, { hash }]) => [id, { path: "", hash }]),
      ),
      ...confirmationsOf(entries.filter(({ isConfirmed }) => isConfirmed)),
    };
    if (hashJson(now) !== hashJson(before)) await this.record(now);
  }

  private record(confirmations: Confirmations): Promise<void> {
    return this.razor.settings.update((settings) => ({
      ...settings,
      confirmedTypes: { ...settings.confirmedTypes, ...confirmations },
    }));
  }
}
