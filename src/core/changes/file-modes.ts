import { foldPath, type FileEdit, type Vault } from "../ports/vault";

const OWNER_READS_AND_WRITES = 0o600;
const OTHERS_READ = 0o044;
const OTHERS_READ_AND_WRITE = 0o066;

/**
 * Gives a mode to each edit that removes or creates a file. A removal notes the file's own, so that
 * its inverse brings that back. Any other new file may be a copy, so it is no more readable than any
 * file that the change touches.
 *
 * @param fitted The `planned` edits as they will be written.
 */
export async function withModes(
  fitted: readonly FileEdit[],
  planned: readonly FileEdit[],
  vault: Vault,
): Promise<readonly FileEdit[]> {
  if (!vault.mode || fitted.every(({ before, after }) => before !== null && after !== null))
    return fitted;
  const current = new Map<string, number | undefined>();
  for (const { path, before } of [...planned, ...fitted]) {
    if (before !== null && !current.has(path)) current.set(path, await vault.mode(path));
  }
  const noted = new Map(planned.map(({ path, mode }) => [foldPath(path), mode]));
  const forCopies = narrowest([...current.values(), ...noted.values()]);

  return fitted.map((edit) => {
    const { path, before, after } = edit;
    if (before !== null && after !== null) return edit;
    const mode = after === null ? current.get(path) : (noted.get(foldPath(path)) ?? forCopies);
    return mode === undefined ? edit : { ...edit, mode };
  });
}

/** Undefined when everyone may read them all. */
function narrowest(modes: readonly (number | undefined)[]): number | undefined {
  const shared = modes.reduce<number>((bits, mode) => bits & (mode ?? bits), OTHERS_READ_AND_WRITE);
  return (shared & OTHERS_READ) === OTHERS_READ ? undefined : OWNER_READS_AND_WRITES | shared;
}
