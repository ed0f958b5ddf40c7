import type { DataFiles } from "../../src/core/ports/data-files";
import type { Host } from "../../src/core/ports/host";
import { ProblemError } from "../../src/core/ports/problem";

type Disks = Pick<Host, "vault" | "data">;

const WRITES = [
  "swap",
  "swapBytes",
  "createFolder",
  "removeEmptyFolder",
  "write",
  "rename",
  "remove",
];

/** Calls `before` ahead of each operation that changes a disk. If it throws, the operation does. */
export function beforeEachWrite(disks: Disks, before: (name: string, args) => unknown): Disks {
  const wrap = (disk) =>
    new Proxy(disk, {
      get: (target, name: string) =>
        WRITES.includes(name)
          ? async (...args) => {
              await before(name, args);
              return target[name](...args);
            }
          : (target[name]?.bind?.(target) ?? target[name]),
    });
  return { vault: wrap(disks.vault), data: wrap(disks.data) };
}

/** Renames as some of Obsidian's adapters do: the target is removed first. */
export const renamingInTwoSteps = (files: DataFiles): DataFiles => ({
  read: (path) => files.read(path),
  write: (path, text) => files.write(path, text),
  remove: (path) => files.remove(path),
  list: (folder) => files.list(folder),
  size: (path) => files.size(path),
  async rename(from, to) {
    await files.remove(to);
    await files.rename(from, to);
  },
});

export const diskFault = () => new ProblemError({ code: "file-error", path: "", detail: "EIO" });

/**
 * Disks as a process leaves them that dies at its write number `fatal`, counted from 0: that write is
 * torn, and none follows. Dying at a read leaves the same files as dying at the next write.
 */
export function dyingAt(fatal: number, disks: Disks) {
  let writes = 0;
  const { vault, data } = beforeEachWrite(disks, async (name, [path, text]) => {
    if (writes++ < fatal) return;
    if (writes === fatal + 1 && name === "write") {
      await disks.data.write(path, text.slice(0, text.length / 2));
    }
    throw diskFault();
  });
  return { disks: { vault, data: renamingInTwoSteps(data) }, hasDied: () => writes > fatal };
}
