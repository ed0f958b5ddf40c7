import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the plugin once for all suites. */
export default function buildPlugin({ provide }) {
  const folder = fs.mkdtempSync(join(tmpdir(), "razor-plugin-"));
  fs.copyFileSync("manifest.json", join(folder, "manifest.json"));
  execFileSync(process.execPath, ["esbuild.config.mjs", folder]);
  provide("builtDir", folder);
  return () => fs.rmSync(folder, { recursive: true });
}
