import { NODE_STATES, NODE_TYPES, type NodeState, type NodeType } from "../notes/node-types";
import { isNode, type NodeEntry } from "../notes/note-index";
import { parseBody } from "../notes/parse";
import type { Problem } from "../ports/problem";
import type { Razor } from "./razor";

export type Misshapen = Readonly<{ path: string; nodeType: NodeType; missing: readonly string[] }>;

export interface VaultStatus {
  readonly notes: number;
  readonly nodes: Readonly<Record<NodeType, Readonly<Record<NodeState, number>>>>;
  /** Paths of the notes that have no body yet. */
  readonly stubs: readonly string[];
  /** Drafts and Evergreens that lack sections of their type, by field key. They are never repaired unasked. */
  readonly outOfSchema: readonly Misshapen[];
  /** Notes that cannot be read, or whose properties are out of shape. */
  readonly faults: readonly Problem[];
  /** Sets of notes that share an id, because one was copied. */
  readonly copies: readonly (readonly string[])[];
  /** Stored files that were set aside, relative to the plugin's folder. */
  readonly damagedFiles: readonly string[];
}

const tabulate = <Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> =>
  Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;

/** The vault's health. A node's body is read once, and again only after it changes. */
export class VaultInspector {
  private readonly missingByEntry = new WeakMap<NodeEntry, readonly string[]>();

  constructor(private readonly razor: Razor) {}

  async status(): Promise<VaultStatus> {
    const index = await this.razor.catalog.index();
    const notes = index.all().sort((a, b) => (a.path < b.path ? -1 : 1));
    const nodes = notes.filter(isNode);

    const counts = tabulate(NODE_TYPES, () => tabulate(NODE_STATES, () => 0));
    const outOfSchema: Misshapen[] = [];
    const copies = new Map<string, string[]>();
    for (const entry of nodes) {
      const { nodeId, nodeType, nodeState } = entry.node;
      counts[nodeType][nodeState]++;
      const missing = await this.missingFields(entry);
      if (missing.length > 0) outOfSchema.push({ path: entry.path, nodeType, missing });
      const twins = copies.has(nodeId) ? [] : index.withId(nodeId);
      if (twins.length > 1) copies.set(nodeId, twins.map((twin) => twin.path).sort());
    }
    return {
      notes: notes.length,
      nodes: counts,
      stubs: nodes.filter(({ node }) => node.nodeState === "Stub").map((entry) => entry.path),
      outOfSchema,
      faults: notes.flatMap((entry) => entry.fault ?? []),
      copies: [...copies.values()],
      damagedFiles: await this.razor.store.listDamaged(),
    };
  }

  /** The keys of the sections that a node's type has and its body lacks. A Stub lacks none. */
  private async missingFields(entry: NodeEntry): Promise<readonly string[]> {
    const known = entry.node.nodeState === "Stub" ? [] : this.missingByEntry.get(entry);
    if (known) return known;
    const text = await this.razor.vault.read(entry.path).catch(() => null);
    const missing = text === null ? [] : parseBody(entry.node.nodeType, text).missing;
    this.missingByEntry.set(entry, missing);
    return missing;
  }
}
