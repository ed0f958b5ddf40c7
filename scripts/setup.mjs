// Makes a fresh clone ready: installs the locked dependencies when they are missing or stale, then builds.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Stdout belongs to the command that follows, which may print JSON.
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });

if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
  run("npm ci --include=dev --ignore-scripts");
}
run("npm run --silent build");
