import manifest from "../../../manifest.json";

interface Entry {
  readonly name: string;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** The part of Node's `fs.promises` that follows links. Both hosts have it on a computer. */
export interface LinkedFiles {
  realpath(path: string): Promise<string>;
  readdir(path: string, options: { withFileTypes: true }): Promise<Entry[]>;
  readFile(path: string, encoding: "utf8"): Promise<string>;
  stat(
    path: string,
  ): Promise<Readonly<Record<"mode" | "nlink" | "dev" | "ino" | "birthtimeMs", number>>>;
}

/** Whether a path in the vault leads to one of certain files. */
export type Reach = (path: string) => Promise<boolean>;

const isWithin = (path: string, place: string): boolean => `${path}/`.startsWith(`${place}/`);

const realOf = (fs: LinkedFiles, path: string): Promise<string | null> =>
  fs.realpath(path).then(
    (real) => real.replaceAll("\\", "/"),
    () => null,
  );

/** `Vault.reachOf`, on a disk whose vault lies at `root`. A broken link leads nowhere. */
export async function reachOnDisk(fs: LinkedFiles, root: string, folder: string): Promise<Reach> {
  const realRoot = (await realOf(fs, root)) ?? root;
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
    const real = await realOf(fs, path);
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
    const real = await realOf(fs, `${root}/${path}`);
    if (real === null) return false;
    if (places.some((place) => isWithin(real, place))) return true;
    const id = await sharedIdOf(real);
    if (id === null) return false;
    hardLinks ??= Promise.all(files.map(sharedIdOf)).then((ids) => new Set(ids));
    return (await hardLinks).has(id);
  };
}

/** `Vault.folderId`. A disk may give a deleted folder's number to a new one, but not its time of birth. */
export const folderIdOnDisk = (fs: LinkedFiles, folder: string): Promise<string | null> =>
  fs.stat(folder).then(
    ({ ino, birthtimeMs }) => (birthtimeMs > 0 ? `${ino} ${birthtimeMs}` : null),
    () => null,
  );

/** A vault, other than ours, that holds a file: the file's path there, and the texts of its two settings files. */
export type OtherVault = Readonly<{ path: string; settings: string | null; app: string | null }>;

/** `Vault.otherVaultsOf`: those within ours, and those around a place that a link leads to. */
export async function otherVaultsOnDisk(
  fs: LinkedFiles,
  root: string,
  path: string,
): Promise<OtherVault[]> {
  const [realRoot, real] = [await realOf(fs, root), await realOf(fs, `${root}/${path}`)];
  const read = (file: string): Promise<string | null> =>
    fs.readFile(file, "utf8").catch(() => null);
  const vaults: OtherVault[] = [];
  if (real === null || realRoot === null) return vaults;
  for (let end = real.lastIndexOf("/"); end > 0; end = real.lastIndexOf("/", end - 1)) {
    const folder = real.slice(0, end);
    if (folder === realRoot) break;
    const config = `${folder}/.obsidian`;
    if (!(await fs.stat(config).catch(() => null))) continue;
    const settings = await read(`${config}/plugins/${manifest.id}/data.json`);
    vaults.push({ path: real.slice(end + 1), settings, app: await read(`${config}/app.json`) });
  }
  return vaults;
}
