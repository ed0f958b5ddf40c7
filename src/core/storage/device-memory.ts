import type * as z from "zod";
import type { DeviceMemory } from "../ports/host";
import { messageOf } from "../ports/problem";
import { hashJson } from "./hash";
import { parseJson } from "./json-store";

/** The part of Node that a computer's memory needs. */
export interface NodeParts {
  readonly fs: {
    realpath(path: string): Promise<string>;
    readFile(file: string, encoding: "utf8"): Promise<string>;
    mkdir(folder: string, options: { recursive: true; mode: number }): Promise<unknown>;
    writeFile(file: string, text: string): Promise<void>;
    rename(from: string, to: string): Promise<void>;
  };
  readonly os: { homedir(): string };
  readonly process: Readonly<{ platform: string; env: Partial<Record<string, string>> }>;
}

/** The system's place for a program's data, as `env-paths` has it, which the plugin cannot load. */
export function stateFolder({ os, process: { platform, env } }: Omit<NodeParts, "fs">): string {
  if (env.RAZOR_STATE_DIR) return env.RAZOR_STATE_DIR;
  if (platform === "darwin") return `${os.homedir()}/Library/Application Support/cognitive-razor`;
  if (platform === "win32")
    return `${env.LOCALAPPDATA || `${os.homedir()}/AppData/Local`}/cognitive-razor/Data`;
  // A Flatpak points this at a folder of its own, where the command line would not look.
  const chosen = env.FLATPAK_ID === undefined && env.XDG_DATA_HOME;
  return `${chosen || `${os.homedir()}/.local/share`}/cognitive-razor`;
}

/** A computer's memory of one vault, the same for both hosts. `pluginDir` is relative to `root`. */
export function computerMemory(node: NodeParts, root: string, pluginDir: string): DeviceMemory {
  const { fs } = node;
  let located: Promise<string> | undefined;
  const folder = (): Promise<string> =>
    (located ??= fs.realpath(root).then((real) => {
      const vault = hashJson(`${real}/${pluginDir}`.replaceAll("\\", "/")).slice(0, 24);
      return `${stateFolder(node)}/vaults/${vault}`;
    }));
  return {
    async read(name) {
      try {
        return await fs.readFile(`${await folder()}/${name}`, "utf8");
      } catch (error) {
        if (/\b(ENOENT|ENOTDIR)\b/.test(messageOf(error))) return null;
        throw error;
      }
    },
    async write(name, text) {
      const file = `${await folder()}/${name}`;
      const draft = `${file}.${crypto.randomUUID().slice(0, 8)}.tmp`;
      await fs.mkdir(await folder(), { recursive: true, mode: 0o700 });
      await fs.writeFile(draft, text);
      await fs.rename(draft, file);
    },
  };
}

/** A memory is a second copy, so one that makes no sense is learned again from the vault. */
export const recalled = <T>(text: string | null, schema: z.ZodType<T>): T | null =>
  schema.safeParse(parseJson(text ?? "")).data ?? null;
