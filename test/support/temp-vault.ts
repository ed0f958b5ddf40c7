import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "../core/ports/temp-folder";
import { pictureOf } from "./picture";

export const PLUGIN_DIR = ".obsidian/plugins/cognitive-razor";

export type TempVault = ReturnType<typeof tempVault>;

/** A vault on disk that holds `files` until the test ends. Its methods act as the user would. */
export function tempVault(files: Record<string, string | Buffer> = {}) {
  const root = tempFolder(files);
  const pluginDir = join(root, PLUGIN_DIR);
  const read = (path: string) => fs.readFileSync(join(root, path), "utf8");
  const withFolder = (path: string) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const write = (path: string, text: string | Buffer) => fs.writeFileSync(withFolder(path), text);
  return {
    root,
    pluginDir,
    read,
    write,
    edit: (path: string, change: (text: string) => string) => write(path, change(read(path))),
    move: (from: string, to: string) => fs.renameSync(join(root, from), withFolder(to)),
    remove: (path: string) => fs.rmSync(join(root, path), { recursive: true }),
    picture: () => pictureOf(root),
    /** The text of each file in the plugin's folder whose path there starts with `prefix`. */
    stored: (prefix = ""): Record<string, string> =>
      Object.fromEntries(
        Object.entries(fs.existsSync(pluginDir) ? pictureOf(pluginDir) : {})
          .filter(([path]) => path.startsWith(prefix) && !path.endsWith("/"))
          .map(([path, contents]) => [path, String(contents)]),
      ),
  };
}

/** The text of a node with no body. `properties` replace or add to the usual ones, as raw YAML. */
export function nodeText(properties: Record<string, string> = {}): string {
  const all = {
    nodeId: crypto.randomUUID(),
    nodeType: "Entity",
    nodeState: "Stub",
    definition: "Something to test with.",
    ...properties,
  };
  const lines = Object.entries(all).map(([key, value]) => `${key}: ${value}`);
  return ["---", ...lines, "---", ""].join("\n");
}
