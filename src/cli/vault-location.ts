import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../../manifest.json";
import type { CliWords } from "../i18n/cli-words";
import { UsageError, type GlobalOptions } from "./options";

const USUAL_CONFIG_DIR = ".obsidian";

export interface VaultLocation {
  readonly root: string;
  readonly pluginDir: string;
}

/** Users may rename Obsidian's settings folder. The one that already holds our folder is the one to share. */
export function locateVault(options: GlobalOptions, words: CliWords): VaultLocation {
  const root = resolve(options.vault);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(words.usage.noVault(root));
  }
  const pluginDirIn = (configDir: string): string => join(root, configDir, "plugins", manifest.id);
  if (options.configDir !== undefined) return { root, pluginDir: pluginDirIn(options.configDir) };

  const hidden = readdirSync(root).filter((name) => name.startsWith("."));
  const ours = hidden.filter((name) => existsSync(pluginDirIn(name)));
  const candidates =
    ours.length > 0 ? ours : hidden.filter((name) => existsSync(join(root, name, "app.json")));
  if (candidates.length > 1 && !candidates.includes(USUAL_CONFIG_DIR)) {
    throw new UsageError(words.usage.configDirs(candidates));
  }
  const [only = USUAL_CONFIG_DIR] = candidates.length === 1 ? candidates : [];
  return { root, pluginDir: pluginDirIn(only) };
}
