import PQueue from "p-queue";
import { sleep, type Clock } from "../ports/clock";
import { problemOf, ProblemError } from "../ports/problem";
import { foldPath, isInside, type Properties, type Vault } from "../ports/vault";
import { readFrontmatter } from "./frontmatter";
import { noteNameOf } from "./names";
import { aliasesOf, nodeFault, parentsOf, readNode, tagsOf, type NodeMeta } from "./node";
import { nodeInText } from "./node-text";
import { NoteIndex, type NoteEntry } from "./note-index";

declare module "../ports/problem" {
  interface ProblemKinds {
    "note-not-found": { name: string };
    "note-ambiguous": { name: string; paths: string[] };
    "not-a-node": { path: string };
    "bad-node-property": { path: string; key: string; allowed: readonly string[] };
    "duplicate-node-id": { paths: string[] };
  }
}

/** A node as it is on disk just now. */
export type OpenNode = Readonly<{ path: string; text: string; node: NodeMeta }>;

const BATCH_SIZE = 64;
/** How long indexing may keep the host's thread before it lets the screen update. */
const SLICE_MS = 15;

const isNote = (path: string): boolean => /\.md$/i.test(path);

/** Keeps an index of the vault's notes. It reads nothing until first asked, then only what changed. */
export class NoteCatalog {
  private readonly notes: NoteIndex;
  private readonly changed = new Set<string>();
  private readonly updates = new PQueue({ concurrency: 1 });
  private listed = false;

  constructor(
    private readonly vault: Vault,
    private readonly clock: Clock,
    archiveFolder: () => string,
  ) {
    this.notes = new NoteIndex((path) => isInside(path, archiveFolder()));
  }

  markChanged(path: string): void {
    if (isNote(path)) this.changed.add(path);
  }

  /** The index, brought up to date. */
  index(): Promise<NoteIndex> {
    return this.updates.add(async () => {
      if (!this.listed) await this.list();
      const changed = [...this.changed];
      this.changed.clear();
      // The host's own index lags behind a change, so these are read from the files.
      await this.load(changed, () => undefined);
      return this.notes;
    });
  }

  /** The note that a user means by a vault path, or by a name as in a link. */
  async find(reference: string): Promise<NoteEntry> {
    const index = await this.index();
    const name = reference
      .trim()
      .replace(/^\[\[([^|#]*).*\]\]$/, "$1")
      .replace(/^\.\//, "");
    const exact = index.at(name) ?? (name.includes("/") ? index.at(`${name}.md`) : undefined);
    if (exact) return exact;

    const named = index.named(name.replace(/\.md$/i, ""));
    const linked = index.at(index.links.resolve(name, "") ?? "");
    const rivals = linked
      ? named.filter((entry) => foldPath(entry.name) === foldPath(linked.name))
      : named;
    if (rivals.length > 1) {
      throw new ProblemError({
        code: "note-ambiguous",
        name,
        paths: rivals.map((note) => note.path),
      });
    }
    const found = rivals[0] ?? linked;
    if (!found) throw new ProblemError({ code: "note-not-found", name });
    return found;
  }

  /** Any note's text. Throws when it is gone. */
  async textAt(path: string): Promise<string> {
    const text = await this.vault.read(path);
    if (text === null) throw new ProblemError({ code: "note-not-found", name: path });
    return text;
  }

  /** Throws, with the reason, if the note is not a sound node. */
  async openAt(path: string): Promise<OpenNode> {
    const text = await this.textAt(path);
    const { node, fault } = describe(path, readFrontmatter(path, text).properties);
    if (!node) throw new ProblemError(fault ?? { code: "not-a-node", path });
    return { path, text, node };
  }

  /** Finds a node wherever the user has moved it. Null when it is gone. */
  async open(nodeId: string): Promise<OpenNode | null> {
    const known = await this.openIndexed(nodeId);
    if (known) return known;
    // Not every host reports renames.
    this.listed = false;
    return this.openIndexed(nodeId);
  }

  /** Where the node that had `text` at `path` has gone. Null if it is still there, or is no node. */
  async follow(path: string, text: string): Promise<string | null> {
    const nodeId = nodeInText(path, text)?.nodeId;
    if (nodeId === undefined || (await this.vault.read(path))?.includes(nodeId)) return null;
    return (await this.open(nodeId))?.path ?? null;
  }

  private async openIndexed(nodeId: string): Promise<OpenNode | null> {
    const found: OpenNode[] = [];
    for (const { path } of (await this.index()).withId(nodeId)) {
      // A note that still names the id but is out of shape throws its reason here.
      const note = (await this.vault.read(path))?.includes(nodeId) ? await this.openAt(path) : null;
      if (note?.node.nodeId === nodeId) found.push(note);
      else this.markChanged(path);
    }
    if (found.length > 1) {
      throw new ProblemError({ code: "duplicate-node-id", paths: found.map((note) => note.path) });
    }
    return found[0] ?? null;
  }

  private async list(): Promise<void> {
    const paths = new Set((await this.vault.list()).filter(isNote));
    for (const known of this.notes.paths()) if (!paths.has(known)) this.notes.remove(known);
    const unknown = [...paths].filter((path) => !this.notes.at(path));
    await this.load(unknown, (path) => this.vault.indexedProperties(path));
    this.listed = true;
  }

  private async load(
    paths: readonly string[],
    indexed: (path: string) => Properties | undefined,
  ): Promise<void> {
    let sliceStart = this.clock.now();
    for (let start = 0; start < paths.length; start += BATCH_SIZE) {
      const batch = paths.slice(start, start + BATCH_SIZE);
      await Promise.all(batch.map((path) => this.loadOne(path, indexed(path))));
      if (start + BATCH_SIZE >= paths.length || this.clock.now() - sliceStart < SLICE_MS) continue;
      await sleep(this.clock, 0);
      sliceStart = this.clock.now();
    }
  }

  private async loadOne(path: string, indexed: Properties | undefined): Promise<void> {
    if (indexed) {
      this.notes.put(describe(path, indexed));
      return;
    }
    try {
      const text = await this.vault.read(path);
      if (text === null) this.notes.remove(path);
      else this.notes.put(describe(path, readFrontmatter(path, text).properties));
    } catch (error) {
      // One bad note is listed, and stops nothing.
      this.notes.put({ ...describe(path, {}), fault: problemOf(error) });
    }
  }
}

function describe(path: string, properties: Properties): NoteEntry {
  const fault = nodeFault(properties);
  return {
    path,
    name: noteNameOf(path),
    aliases: aliasesOf(properties),
    tags: tagsOf(properties),
    parents: parentsOf(properties),
    node: readNode(properties),
    fault: fault && { code: "bad-node-property", path, ...fault },
  };
}
