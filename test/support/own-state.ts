import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Keeps what a device remembers of each vault out of the real home folder, for all suites. */
export default function ownState() {
  const folder = fs.mkdtempSync(join(tmpdir(), "razor-state-"));
  process.env.RAZOR_STATE_DIR = folder;
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
