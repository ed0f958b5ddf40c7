import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that holds `files` until the test ends. A path that ends in a slash is a folder. */
export function tempFolder(files = {}) {
  const root = fs.mkdtempSync(join(tmpdir(), "razor-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    const isFolder = path.endsWith("/");
    fs.mkdirSync(isFolder ? join(root, path) : dirname(join(root, path)), { recursive: true });
    if (!isFolder) fs.writeFileSync(join(root, path), contents);
  }
  return root;
}

export const textAt = (root, path) => fs.readFileSync(join(root, path), "utf8");

export const problem = (code) => ({ problem: { code } });
