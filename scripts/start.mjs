// `npm start` is a short tour on a copy of the example vault. `npm start -- ARGS` is the command line.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const SOURCE = "Sources/How heat travels.md";

function razor(args, options) {
  const result = spawnSync(process.execPath, [inProject("dist/cli.js"), ...args], options);
  if (result.status !== 0) process.exit(result.status ?? 1);
  return result.stdout;
}

/** An earlier copy may hold the user's own notes by now, so it is left as it is. */
function copyOfExample() {
  let vault = "demo-vault";
  for (let number = 2; existsSync(vault); number++) vault = `demo-vault-${number}`;
  cpSync(inProject("examples/vault"), vault, { recursive: true });
  return vault;
}

function tour() {
  const vault = copyOfExample();
  const typed = (args) =>
    `npm start -- ${args.map((arg) => (arg.includes(" ") ? `"${arg}"` : arg)).join(" ")} --vault ${vault}`;
  console.log(`Copied the example vault to ${vault}/.`);

  console.log(`\n1. Find duplicates, with no model\n   ${typed(["duplicates"])}\n`);
  razor(["duplicates", "--vault", vault], { stdio: "inherit" });

  const create = ["create", "Convection", "--type", "Mechanism", "--from", SOURCE, "--yes"];
  console.log(`\n2. Write a note from a source, with the built-in model\n   ${typed(create)}\n`);
  const report = razor([...create, "--vault", vault, "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for (const { path } of JSON.parse(report).notes)
    console.log(`${join(vault, path)}\n\n${readFileSync(join(vault, path), "utf8")}`);

  const next = {
    "Search by passage": ["search", "why does a ship float"],
    "Write another": ["create", "Thermal radiation", "--type", "Mechanism", "--from", SOURCE],
    "Take the last one back": ["undo", "--last"],
    "Open it in Obsidian, at “Start here”": ["install"],
  };
  console.log("3. Try next\n");
  for (const [what, args] of Object.entries(next)) console.log(`${what}:\n   ${typed(args)}`);
  console.log("\nA larger model composes its own text. To connect one, see docs/models.md.");
}

const given = process.argv.slice(2);
if (given.length > 0) razor(given, { stdio: "inherit", cwd: process.env.INIT_CWD });
else tour();
