import { rolesIn } from "../../../core/engine/note-roles";
import { isUnder } from "../../../core/engine/picked";
import type { Razor } from "../../../core/engine/razor";
import { ProblemError } from "../../../core/ports/problem";
import { assertVaultPath } from "../../../core/ports/vault";
import { kindOfFile } from "./kinds";

/** Throws for a file of a folder that goes to a model only if the user names it. */
export async function assertComesAlong({ privacy }: Razor, path: string): Promise<void> {
  // Of what Obsidian excludes, `filesAt` gives only that whose folder was named.
  if (!privacy.isFiltered(path) && (await privacy.needsNaming(path, false)))
    throw new ProblemError({ code: "source-needs-naming", name: path });
}

/** Templates, lessons and the like are none, and nor is what Obsidian excludes, unless the folder itself is such a place. */
export async function sourceTestFor(
  razor: Razor,
  folder: string,
): Promise<(path: string) => boolean> {
  const roleOf = await rolesIn(razor);
  const wanted = [null, "source", folder === "" ? null : roleOf(`${folder}/`)];
  return (path) => kindOfFile(path) !== undefined && wanted.includes(roleOf(path));
}

/** The file at a vault path, or the sources in that folder. */
export async function filesAt(razor: Razor, path: string): Promise<string[]> {
  const { vault } = razor;
  // A file elsewhere that exists never comes as a path.
  if (/^(?:[a-z]:|\.\.)?[\\/]/i.test(path))
    throw new ProblemError({ code: "source-not-found", name: path });
  if (path !== "") assertVaultPath(path);
  const all = await vault.list();
  if (all.includes(path)) return [path];
  const linked = (await vault.symlinks()).get(path);
  if (linked !== undefined) return [linked];

  const within = all.filter((file) => isUnder(file, path));
  const files = within.filter(await sourceTestFor(razor, path));
  if (files.length > 0) return files.sort();
  const isThere = path === "" || (await vault.spelling(path)) !== null;
  // It is too new for Obsidian's list, or lies behind a link.
  if (isThere && within.length === 0 && kindOfFile(path)) return [path];
  throw new ProblemError({
    code: isThere ? "folder-without-sources" : "source-not-found",
    name: path || "/",
  });
}
