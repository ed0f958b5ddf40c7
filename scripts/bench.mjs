// `npm run bench [name [arguments…]]` bundles and runs bench/<name>.ts, or every bench/*.ts in turn.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { build } from "esbuild";

const available = readdirSync("bench")
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length))
  .sort();

const args = process.argv.slice(2);
const names = args.length === 0 || args[0].startsWith("-") ? available : [args.shift()];

for (const name of names) {
  if (!available.includes(name)) {
    console.error(`There is no benchmark "${name}". Choose from: ${available.join(", ")}.`);
    process.exit(2);
  }
  // Two folders deep, like test/support, so that paths relative to a helper there still hold.
  const outfile = `test-output/bench/${name}.js`;
  await build({
    entryPoints: [`bench/${name}.ts`],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    // They find their own programs relative to their files.
    external: ["esbuild", "playwright-core"],
    logLevel: "warning",
    // Bundled CommonJS dependencies call `require`, which an ES module lacks.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module";\nconst require = makeRequire(import.meta.url);',
    },
  });
  if (names.length > 1) console.log(`\n# ${name}`);
  const { status } = spawnSync(process.execPath, [outfile, ...args], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
