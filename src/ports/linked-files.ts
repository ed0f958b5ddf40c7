interface Entry {
  readonly name: string;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** The part of Node's `fs` that follows links. Both hosts have it on a computer. */
export interface LinkedFiles {
  realpathSync: Readonly<{ native(path: string): string }>;
  readdirSync(path: string, options: { withFileTypes: true }): Entry[];
  statSync(path: string): Readonly<{ nlink: number; dev: number; ino: number }>;
}

/** A broken link, or a file where a folder was expected, leads nowhere. */
function orNull<T>(look: () => T): T | null {
  try {
    return look();
  } catch {
    return null;
  }
}

/** `Vault.reachOf`, on a disk whose vault lies at `root`. */
export function reachOnDisk(
  fs: LinkedFiles,
  root: string,
  folder: string,
): (path: string) => boolean {
  const realOf = (path: string): string | null =>
    orNull(() => fs.realpathSync.native(path).replaceAll("\\", "/"));
  const isWithin = (path: string, place: string): boolean => `${path}/`.startsWith(`${place}/`);
  const realRoot = realOf(root) ?? root;
  const places: string[] = [];
  const entries: string[] = [];
  const walk = (path: string): void => {
    for (const entry of orNull(() => fs.readdirSync(path, { withFileTypes: true })) ?? []) {
      const inner = `${path}/${entry.name}`;
      if (entry.name.startsWith(".")) continue;
      if (entry.isSymbolicLink()) enter(inner);
      else if (entry.isDirectory()) walk(inner);
      else entries.push(inner);
    }
  };
  const enter = (path: string): void => {
    const real = realOf(path);
    // A link back up to the vault is a loop, and makes nothing private.
    if (real === null || isWithin(realRoot, real) || places.some((one) => isWithin(real, one)))
      return;
    places.push(real);
    entries.push(real);
    walk(real);
  };
  enter(`${root}/${folder}`);

  const sharedIdOf = (file: string): string | null => {
    const stats = orNull(() => fs.statSync(file));
    return stats && stats.nlink > 1 ? `${stats.dev} ${stats.ino}` : null;
  };
  let hardLinks: ReadonlySet<string | null> | undefined;
  return (path) => {
    const real = realOf(`${root}/${path}`);
    if (real === null) return false;
    if (places.some((place) => isWithin(real, place))) return true;
    const id = sharedIdOf(real);
    return id !== null && (hardLinks ??= new Set(entries.map(sharedIdOf))).has(id);
  };
}
