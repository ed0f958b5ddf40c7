import type { OtherVault } from "./linked-files";

/** A file that the user dropped, or named in a shell, and that is no part of the vault. */
export interface OutsideFile {
  /** Without its folders. */
  readonly name: string;
  /** In bytes, so that a file past a limit is never read. */
  readonly size: number;
  bytes(): Promise<Uint8Array>;
  /** The other vaults that hold it, where the host can tell. */
  otherVaults?(): Promise<OtherVault[]>;
}
