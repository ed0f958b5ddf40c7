import type { NodeState, NodeType } from "../notes/node-types";
import { isNode, type NodeEntry, type NoteEntry } from "../notes/note-index";
import { parseBody } from "../notes/parse";
import type { TypeDefinition } from "../notes/types/definition";
import type { TypeRegistry } from "../notes/types/registry";
import type { Problem } from "../ports/problem";
import { hashJson } from "../storage/hash";
import type { Razor } from "./razor";

export type Misshapen = Readonly<{ path: string; nodeType: NodeType; missing: readonly string[] }>;

export interface VaultStatus {
  readonly notes: number;
  /** Every usable type, and any other that a note has. */
  readonly nodes: Readonly<Record<NodeType, Readonly<Record<NodeState, number>>>>;
  /** Paths of the notes that have no body yet. */
  readonly stubs: readonly string[];
  /** Drafts and Evergreens that lack sections of their type, by field key. They are never repaired unasked. */
  readonly outOfSchema: readonly Misshapen[];
  /** Notes that cannot be read, whose properties are out of shape or whose type is gone, and faulty type notes. */
  readonly faults: readonly Problem[];
  /** Sets of notes that share an id, because one was copied. */
  readonly copies: readonly (readonly string[])[];
  /** Stored files that were set aside, relative to the plugin's folder. */
  readonly damagedFiles: readonly string[];
}

/** Says so if the note is a node whose type is not defined. */
export function lostTypeOf(types: TypeRegistry, { path, node }: NoteEntry): Problem | null {
  if (!node || types.find(node.nodeType)) return null;
  const allowed = types.ids;
  return { code: "bad-node-property", path, key: "nodeType", allowed, lostType: node.nodeType };
}

const noneInAnyState = (): Record<NodeState, number> => ({ Stub: 0, Draft: 0, Evergreen: 0 });

/** `by` is a hash of the definition that the note was read by. */
type Reading = Readonly<{ by: string; missing: readonly string[] }>;

/** The vault's health. A node's body is read once, and again only after it or its type changes. */
export class VaultInspector {
  private readonly readings = new WeakMap<NodeEntry, Reading>();
  private readonly hashes = new WeakMap<TypeDefinition, string>();

  constructor(private readonly razor: Razor) {}

  async status(): Promise<VaultStatus> {
    const index = await this.razor.catalog.index();
    const notes = index.all().sort((a, b) => (a.path < b.path ? -1 : 1));
    const nodes = notes.filter(isNode);

    const types = this.razor.types.current;
    const counts = new Map(types.ids.map((id) => [id, noneInAnyState()]));
    const outOfSchema: Misshapen[] = [];
    const copies = new Map<string, string[]>();
    for (const entry of nodes) {
      const { nodeId, nodeState } = entry.node;
      const type = types.find(entry.node.nodeType);
      const nodeType = type?.id ?? entry.node.nodeType;
      const count = counts.get(nodeType) ?? noneInAnyState();
      count[nodeState]++;
      counts.set(nodeType, count);
      const missing = await this.missingFields(entry, type);
      if (missing.length > 0) outOfSchema.push({ path: entry.path, nodeType, missing });
      const twins = copies.has(nodeId) ? [] : index.withId(nodeId);
      if (twins.length > 1) copies.set(nodeId, twins.map((twin) => twin.path).sort());
    }
    return {
      notes: notes.length,
      nodes: Object.fromEntries(counts),
      stubs: nodes.filter(({ node }) => node.nodeState === "Stub").map((entry) => entry.path),
      outOfSchema,
      faults: [
        ...types.faults,
        ...notes.flatMap((one) => one.fault ?? lostTypeOf(types, one) ?? []),
      ],
      copies: [...copies.values()],
      damagedFiles: await this.razor.store.listDamaged(),
    };
  }

  /** The keys of the sections that a node's type has and its body lacks. A Stub lacks none. */
  private async missingFields(entry: NodeEntry, type?: TypeDefinition): Promise<readonly string[]> {
    if (entry.node.nodeState === "Stub") return [];
    const [known, by] = [this.readings.get(entry), type ? this.hashOf(type) : ""];
    if (known?.by === by) return known.missing;
    const text = await this.razor.vault.read(entry.path).catch(() => null);
    const missing = text === null ? [] : parseBody(type, text).missing;
    this.readings.set(entry, { by, missing });
    return missing;
  }

  private hashOf(type: TypeDefinition): string {
    const hash = this.hashes.get(type) ?? hashJson([type.body, type.translations]);
    this.hashes.set(type, hash);
    return hash;
  }
}
