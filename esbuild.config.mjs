import { build } from "esbuild";
import { buildWithLateChunk } from "./scripts/late-chunk.mjs";
import { libraryEditsForEsbuild } from "./scripts/library-edits.mjs";

/** Given a folder, builds only the plugin's two files, into that folder. */
const [folder] = process.argv.slice(2);

const shared = {
  bundle: true,
  logLevel: "warning",
  legalComments: "eof",
  plugins: [libraryEditsForEsbuild],
};

const plugin = {
  ...shared,
  entryPoints: ["src/main.ts"],
  outfile: `${folder ?? "."}/main.js`,
  format: "cjs",
  platform: "browser",
  target: "es2022",
  minify: true,
  charset: "utf8",
  external: ["obsidian", "@codemirror/*"],
  // The OpenAI SDK holds a lookbehind, which as a literal stops iOS before 16.4 from loading the file.
  supported: { "regexp-lookbehind-assertions": false },
};

const styles = {
  ...shared,
  entryPoints: ["src/ui/styles/index.css"],
  outfile: `${folder ?? "."}/styles.css`,
};

const commandLine = {
  ...shared,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.js",
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Bundled CommonJS dependencies call `require`, which an ES module lacks.
  banner: {
    js: '#!/usr/bin/env node\nimport { createRequire as makeRequire } from "node:module";\nconst require = makeRequire(import.meta.url);',
  },
};

await Promise.all([buildWithLateChunk(plugin), build(styles), folder ? null : build(commandLine)]);
