export {};

declare module "../ports/problem" {
  interface ProblemKinds {
    /** With `isQuoting`, only because it quotes a note that is. */
    "note-excluded": { path: string; isQuoting?: true };
    /** An excluded note embeds it. */
    "attachment-withheld": { path: string };
    /** Where it came from is not known, and some folder is withheld. */
    "archive-withheld": { path: string };
    "local-only": { path: string };
    /** A note that `path` was written from is not at `link`, and may be a withheld one. */
    "origin-unknown": { path: string; link: string };
    /** A rule names a folder that is not there. Its notes may be, under another name. */
    "rule-folder-missing": { folder: string };
    /** The folder that a rule was set on is `now` elsewhere, and another has its name. */
    "rule-folder-replaced": { folder: string; now: string };
    /** One of Obsidian's "Excluded files" was a folder, which has been renamed or deleted. */
    "excluded-folder-gone": { folder: string };
    /** What a pattern among them covered is now at `moved`, which nothing covers, or cannot be found. */
    "excluded-match-moved": { filter: string; moved: readonly string[]; lostFolders: number };
    "other-vault": { path: string };
    /** Obsidian's own settings, which list its excluded files, cannot be read. */
    "excluded-files-unreadable": { path: string };
    "rule-not-found": { folder: string };
    "folder-not-found": { folder: string };
    /** A merge would move the text of `path` into `kept`, which more models may see. */
    "less-private": { path: string; kept: string };
  }
}
