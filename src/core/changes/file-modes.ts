import type { FileEdit, Vault } from "../ports/vault";

const OWNER = 0o700;
const OWNER_READS_AND_WRITES = 0o600;
const OTHERS_READ = 0o044;
const OTHERS_READ_AND_WRITE = 0o066;

/** The edit, with its file to be no more readable than any of the notes whose text it takes. */
export async function takingFrom(
  vault: Vault,
  sources: readonly string[],
  edit: FileEdit,
): Promise<FileEdit> {
  const others = [...new Set(sources)].filter((path) => path !== edit.path);
  const modes = await Promise.all(others.map(async (path) => vault.mode?.(path)));
  const mode = narrowest([edit.mode, ...modes]);
  return mode === undefined ? edit : { ...edit, mode };
}

/**
 * Settles the mode of each edit. A removal notes the file's own, so that its inverse brings that back.
 * A new file may be a copy, so unless it has a mode it is no more readable than any file that the
 * change touches. A changed file is narrowed to its edit's mode.
 *
 * @param fitted The `planned` edits as they will be written.
 */
export async function withModes(
  fitted: readonly FileEdit[],
  planned: readonly FileEdit[],
  vault: Vault,
): Promise<readonly FileEdit[]> {
  const matters = ({ before, after, mode }: FileEdit): boolean =>
    before === null || after === null || mode !== undefined;
  const current = new Map<string, number | undefined>();
  for (const { path, before } of fitted.some(matters) ? [...planned, ...fitted] : []) {
    if (before !== null && !current.has(path)) current.set(path, await vault.mode?.(path));
  }
  const forCopies = narrowest([...current.values(), ...planned.map(({ mode }) => mode)]);

  return fitted.map(({ mode: wanted, formerMode: expected, ...edit }) => {
    const own = current.get(edit.path);
    if (edit.before === null || edit.after === null) {
      const mode = edit.after === null ? own : (wanted ?? forCopies);
      return mode === undefined ? edit : { ...edit, mode };
    }
    if (own === undefined || wanted === undefined) return edit;
    const isWider = (own & ~wanted & OTHERS_READ) !== 0;
    const mode = own === expected ? wanted : isWider ? own & (wanted | OWNER) : own;
    return mode === own ? edit : { ...edit, mode, formerMode: own };
  });
}

/** Gives a changed file the narrower of its two modes, so that neither text is ever too readable. */
export async function narrowMode(
  { path, mode, formerMode }: FileEdit,
  vault: Vault,
): Promise<void> {
  if (mode !== undefined && formerMode !== undefined)
    await vault.setMode?.(path, mode & formerMode);
}

/** Ends what `narrowMode` began, once the file holds the text of `after`. */
export async function settleMode(
  { path, mode, formerMode }: FileEdit,
  vault: Vault,
): Promise<void> {
  if (mode === undefined || formerMode === undefined || (mode & formerMode) === mode) return;
  if ((await vault.mode?.(path)) === (mode & formerMode)) await vault.setMode?.(path, mode);
}

/** Undefined when everyone may read them all. */
function narrowest(modes: readonly (number | undefined)[]): number | undefined {
  const shared = modes.reduce<number>((bits, mode) => bits & (mode ?? bits), OTHERS_READ_AND_WRITE);
  return (shared & OTHERS_READ) === OTHERS_READ ? undefined : OWNER_READS_AND_WRITES | shared;
}
