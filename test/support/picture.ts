import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Every file and folder under `root`, hidden ones too, except `.obsidian`. Two pictures are equal only
 * if every byte is. A folder's path ends in a slash, as `tempVault` takes it.
 */
export function pictureOf(root: string, folder = ""): Record<string, string | Buffer> {
  const picture = {};
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (path === ".obsidian") continue;
    if (entry.isDirectory()) {
      Object.assign(picture, { [`${path}/`]: "" }, pictureOf(root, `${path}/`));
    } else {
      const bytes = readFileSync(join(root, path));
      picture[path] = isUtf8(bytes) ? bytes.toString() : bytes;
    }
  }
  return picture;
}
