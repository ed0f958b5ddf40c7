import { digestOf, digestOrNull } from "../ports/digest";
import { ProblemError } from "../ports/problem";
import type { FileEdit, Vault } from "../ports/vault";
import type { BinaryStore } from "../storage/binary-store";

type Disks = Readonly<{ vault: Vault; binaries: BinaryStore }>;

/** What a file holds now, in the form of an edit's sides. */
export const sideAt = async (
  vault: Vault,
  { path, isBinary }: Pick<FileEdit, "path" | "isBinary">,
): Promise<string | null> =>
  isBinary ? digestOrNull(await vault.readBytes(path)) : vault.read(path);

const copyMissing = (path: string): ProblemError =>
  new ProblemError({ code: "file-copy-missing", path });

/** Sees to it that the bytes on both sides of each binary edit last as long as its snapshot. */
export async function holdBytes(
  { vault, binaries }: Disks,
  edits: readonly FileEdit[],
  snapshotId: string,
): Promise<void> {
  const binary = edits.filter(({ isBinary }) => isBinary);
  for (const { path, before } of binary) {
    const bytes = before === null ? null : await vault.readBytes(path);
    if (bytes && !(await binaries.hold(await binaries.keep(bytes), snapshotId)))
      throw copyMissing(path);
  }
  for (const { path, after } of binary)
    if (after !== null && !(await binaries.hold(after, snapshotId))) throw copyMissing(path);
}

export async function swapFile(
  { vault, binaries }: Disks,
  edit: FileEdit,
): Promise<"written" | "conflict"> {
  if (!edit.isBinary) return vault.swap(edit);
  const { path, before, after, mode } = edit;
  const bytes = after === null ? null : await binaries.read(after);
  if (after !== null && !bytes) throw copyMissing(path);
  return vault.swapBytes({ path, before, bytes, mode });
}

/** The digest of a binary file that holds only the start of one of its edit's sides. Else null. */
export async function cutShortBytes(
  { vault, binaries }: Disks,
  { path, before, after }: FileEdit,
): Promise<string | null> {
  const current = await vault.readBytes(path).catch(() => null);
  if (!current) return null;
  const digest = await digestOf(current);
  for (const side of [before, after]) {
    const whole = side === null ? null : await binaries.read(side);
    if (whole && (await digestOf(whole.subarray(0, current.length))) === digest) return digest;
  }
  return null;
}
