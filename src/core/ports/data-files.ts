/** Snapshots, journals and indexes hold the text of any note, so only their owner may enter this folder. */
export const PRIVATE_FOLDER = { path: "data", mode: 0o700 } as const;

export const isPrivate = (path: string): boolean => path.startsWith(`${PRIVATE_FOLDER.path}/`);

/**
 * The plugin's own folder, `<configDir>/plugins/cognitive-razor/`. Paths are relative to it. No single
 * call has to survive a crash: `storage/` builds that from these. The disk's refusals are `file-error`.
 */
export interface DataFiles {
  /** Null means absent. */
  read(path: string): Promise<string | null>;
  /** Creates missing folders, and replaces the file. */
  write(path: string, text: string): Promise<void>;
  /** Replaces `to`, whose folder exists. A host may do so by removing it first. */
  rename(from: string, to: string): Promise<void>;
  /** An absent file is no error. */
  remove(path: string): Promise<void>;
  /** The names of the files and folders directly inside; empty when the folder is absent. */
  list(folder: string): Promise<string[]>;
  /** In bytes. Null means absent. */
  size(path: string): Promise<number | null>;
}
