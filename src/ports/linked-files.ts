interface Entry {
  readonly name: string;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** The part of Node's `fs.promises` that follows links. Both hosts have it on a computer. */
export interface LinkedFiles {
  realpath(path: string): Promise<string>;
  readdir(path: string, options: { withFileTypes: true }): Promise<Entry[]>;
  stat(path: string): Promise<Readonly<{ nlink: number; dev: number; ino: number }>>;
}

/** Whether a path in the vault leads to one of certain files. */
export type Reach = (path: string) => Promise<boolean>;

const isWithin = (path: string, place: string): boolean => `${path}/`.startsWith(`${place}/`);

/** `Vault.reachOf`, on a disk whose vault lies at `root`. A broken link leads nowhere. */
export async function reachOnDisk(fs: LinkedFiles, root: string, folder: string): Promise<Reach> {
  const realOf = (path: string): Promise<string | null> =>
    fs.realpath(path).then(
      (real) => real.replaceAll("\\", "/"),
      () => null,
    );
  const realRoot = (await realOf(root)) ?? root;
  const places: string[] = [];
  const files: string[] = [];
  const walk = async (path: string): Promise<void> => {
    for (const entry of await fs.readdir(path, { withFileTypes: true }).catch(() => [])) {
      const inner = `${path}/${entry.name}`;
      if (entry.name.startsWith(".")) continue;
      if (entry.isSymbolicLink()) await enter(inner);
      else if (entry.isDirectory()) await walk(inner);
      else files.push(inner);
    }
  };
  const enter = async (path: string): Promise<void> => {
    const real = await realOf(path);
    // A link back up to the vault is a loop, and makes nothing private.
    if (real === null || isWithin(realRoot, real)) return;
    if (places.some((place) => isWithin(real, place))) return;
    places.push(real);
    files.push(real);
    await walk(real);
  };
  await enter(`${root}/${folder}`);

  const sharedIdOf = async (file: string): Promise<string | null> => {
    const stats = await fs.stat(file).catch(() => null);
    return stats && stats.nlink > 1 ? `${stats.dev} ${stats.ino}` : null;
  };
  let hardLinks: Promise<ReadonlySet<string | null>> | undefined;
  return async (path) => {
    const real = await realOf(`${root}/${path}`);
    if (real === null) return false;
    if (places.some((place) => isWithin(real, place))) return true;
    const id = await sharedIdOf(real);
    if (id === null) return false;
    hardLinks ??= Promise.all(files.map(sharedIdOf)).then((ids) => new Set(ids));
    return (await hardLinks).has(id);
  };
}
