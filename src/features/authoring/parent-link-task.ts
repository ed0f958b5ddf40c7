import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import type { NoteCatalog } from "../../core/notes/catalog";
import { addLinks } from "../../core/notes/link-property";
import { LinkResolver } from "../../core/notes/link-resolver";
import { scanLinks } from "../../core/notes/links";
import { isSameName } from "../../core/notes/concept-names";
import { noteNameOf } from "../../core/notes/names";
import type { FileEdit } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";

/**
 * Mends the links by which parents name a new child but could not reach it: those with another
 * folder, or with a character that no file name may hold. They read as before.
 */
export async function childLinkEdits(
  catalog: NoteCatalog,
  parents: readonly string[],
  child: Readonly<{ path: string; title: string }>,
): Promise<FileEdit[]> {
  const { links } = await catalog.index();
  const toChild = new LinkResolver([child.path]);
  const edits: FileEdit[] = [];
  for (const path of parents) {
    const before = await catalog.textAt(path);
    const strays = scanLinks(before).filter(
      ({ target, syntax, property, isEmbed }) =>
        syntax === "wikilink" &&
        property === null &&
        !isEmbed &&
        isSameName(noteNameOf(target), child.title) &&
        (links.resolve(target, path) ?? toChild.resolve(target, path)) === null,
    );
    const after = strays.reduceRight((text, { start, end, target, subpath, display }) => {
      const isInTable = /^[ \t>]*\|/.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
      const link = `${links.linkTextFor(child.path)}${subpath}${isInTable ? "\\|" : "|"}${display ?? target}`;
      return `${text.slice(0, start)}[[${link}]]${text.slice(end)}`;
    }, before);
    if (after !== before) edits.push({ path, before, after });
  }
  return edits;
}

const PARENT_LINK = "ParentLink";

const payloadSchema = z.object({ parent: z.string(), children: z.array(z.string()).readonly() });
type Payload = z.infer<typeof payloadSchema>;

export const parentLinkRequest = (payload: Payload, targetId: string): TaskRequest => ({
  taskType: PARENT_LINK,
  label: noteNameOf(payload.parent),
  targetId,
  payload,
});

/** Adds a parent, which need not exist yet, to each child's `parents`. Being mechanical, it changes no state. */
export async function parentLinkEdits(
  catalog: NoteCatalog,
  { parent, children }: Payload,
): Promise<FileEdit[]> {
  const index = await catalog.index();
  const edits: FileEdit[] = [];
  for (const path of children.filter((child) => child !== parent)) {
    const text = await catalog.textAt(path);
    const after = addLinks(index, { path, text }, "parents", [parent]);
    if (after !== text) edits.push({ path, before: text, after });
  }
  return edits;
}

/** Puts notes under a concept that already has a note. */
export const parentLinkTask = ({ catalog }: Razor): TaskHandler<Payload> => ({
  taskType: PARENT_LINK,
  payload: payloadSchema,
  needs: [],
  run: async (payload) => ({ changes: fileChanges(...(await parentLinkEdits(catalog, payload))) }),
});
