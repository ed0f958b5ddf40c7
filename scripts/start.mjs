// `npm start` writes one note into demo-vault/ and shows it. `npm start -- ARGS` is the command line.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const cli = resolve("dist/cli.js");
const given = process.argv.slice(2);

function razor(args, options) {
  const result = spawnSync(process.execPath, [cli, ...args], options);
  if (result.status !== 0) process.exit(result.status ?? 1);
  return result.stdout;
}

if (given.length > 0) {
  razor(given, { stdio: "inherit", cwd: process.env.INIT_CWD });
} else {
  const vault = "demo-vault";
  mkdirSync(vault, { recursive: true });
  const args = [
    "create",
    "photosynthesis",
    "--type",
    "Mechanism",
    "--vault",
    vault,
    "--yes",
    "--json",
  ];
  const { notes } = JSON.parse(razor(args, { stdio: ["ignore", "pipe", "inherit"] }));
  for (const { path } of notes) {
    console.log(`\n${join(vault, path)}\n\n${readFileSync(join(vault, path), "utf8")}`);
  }
  console.log(`Take it back:  npm start -- undo --all --vault ${vault}`);
  console.log(`Your own:      npm start -- create "a concept" --vault ${vault}`);
}
