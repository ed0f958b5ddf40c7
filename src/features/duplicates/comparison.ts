import type { Razor } from "../../core/engine/razor";
import { bodyOf } from "../../core/notes/frontmatter";
import { LinkResolver } from "../../core/notes/link-resolver";
import { noteNameOf } from "../../core/notes/names";
import type { NodeMeta } from "../../core/notes/node";
import { isInside } from "../../core/ports/vault";
import { findMentions } from "../../core/notes/relinking/mentions";
import { Relinker } from "../../core/notes/relinking/relinker";
import { keyOf, originalNameOf } from "../../core/similarity/name-forms";

export interface ComparedNote {
  readonly path: string;
  readonly node: NodeMeta | null;
  /** Without its properties. */
  readonly body: string;
  /** How many other files, outside the archive, link to it. */
  readonly backlinks: number;
}

export interface NoteComparison {
  readonly notes: readonly ComparedNote[];
  /** The path of the note that it is least work and risk to keep. */
  readonly survivor: string;
}

/** Having text comes first, then the user's own certification, then the original's name, links and length. */
function survivorOf(notes: readonly ComparedNote[]): string {
  const names = new Set(notes.map(({ path }) => keyOf(noteNameOf(path))));
  const isNamedAsCopy = (name: string): boolean =>
    keyOf(originalNameOf(name)) !== keyOf(name) && names.has(keyOf(originalNameOf(name)));
  const ranked = notes.map(({ path, node, body, backlinks }) => ({
    path,
    merits: [
      Number(body !== ""),
      Number(node?.nodeState === "Evergreen"),
      Number(!isNamedAsCopy(noteNameOf(path))),
      backlinks,
      Number(node !== null),
      body.length,
    ],
  }));
  ranked.sort(
    (a, b) => a.merits.map((merit, at) => (b.merits[at] ?? 0) - merit).find(Boolean) ?? 0,
  );
  return ranked[0]?.path ?? "";
}

export async function compareNotes(
  razor: Razor,
  paths: readonly string[],
): Promise<NoteComparison> {
  const { catalog, settings } = razor;
  const mentions = await findMentions(razor, paths);
  const resolver = new LinkResolver(mentions.paths);
  const sources = new Map(paths.map((path) => [path, new Set<string>()]));
  for (const { path, text } of mentions.files) {
    if (isInside(path, settings.current.archiveFolder)) continue;
    // A redirection that changes nothing visits exactly the links that a real one would.
    const destination = (reached: string): string => {
      if (reached !== path) sources.get(reached)?.add(path);
      return reached;
    };
    const redirection = { before: resolver, after: resolver, destination };
    new Relinker({ was: path, is: path }, redirection).file(text);
  }

  const index = await catalog.index();
  const notes: ComparedNote[] = [];
  for (const [path, { size: backlinks }] of sources) {
    const body = bodyOf(await catalog.textAt(path)).trim();
    notes.push({ path, node: index.at(path)?.node ?? null, body, backlinks });
  }
  return { notes, survivor: survivorOf(notes) };
}
