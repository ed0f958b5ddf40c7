import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** A test file is in the first suite that takes it, by its path or by what it uses. */
const SUITES = {
  real: ({ path }) => path.startsWith("test/real-model/"),
  browser: ({ text }) => /\b(hasBrowser|startPlugin|builtDir)\b/.test(text),
  soak: ({ path, text }) =>
    /^test\/simulation\/|\.soak\.test\./.test(path) || /\bhasPublicData\b/.test(text),
  fast: () => true,
};

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const files = readdirSync(here("test"), { recursive: true })
  .filter((name) => /\.test\.tsx?$/.test(name))
  .map((name) => ({
    path: `test/${name.replaceAll(sep, "/")}`,
    text: readFileSync(join(here("test"), name), "utf8"),
  }));

const filesOf = (suite) =>
  files.filter((file) => Object.keys(SUITES).find((name) => SUITES[name](file)) === suite);

const project = (name, members, options) => ({
  extends: true,
  test: { name, include: members.map(({ path }) => path), ...options },
});

// The built-in model reads the real environment, even in a command that runs in process.
const NO_DOWNLOADS = { env: { RAZOR_CACHE_DIR: here("package.json/cache") } };

const mocks = ({ text }) => /\bvi\.(mock|doMock)\(/.test(text);

const WITH_PLUGIN = { globalSetup: ["test/support/build-plugin.ts"] };

export default defineConfig({
  // The package holds only types.
  resolve: {
    alias: { obsidian: here("test/obsidian-double/obsidian/index.ts") },
  },
  test: {
    globalSetup: ["test/support/own-state.ts"],
    setupFiles: [
      "src/core/storage/no-evaluation.ts",
      "test/support/seed.ts",
      "test/support/unstub.ts",
    ],
    // Generous, since a failure should mean a fault and not a busy machine.
    expect: { poll: { timeout: 30_000 } },
    testTimeout: 120_000,
    hookTimeout: 60_000,
    maxWorkers: "100%",
    projects: [
      // A worker loads the product once for all its files, except for those that replace a module.
      project(
        "fast",
        filesOf("fast").filter((file) => !mocks(file)),
        { ...NO_DOWNLOADS, isolate: false },
      ),
      project("fast-mocks", filesOf("fast").filter(mocks), NO_DOWNLOADS),
      project("soak", filesOf("soak"), NO_DOWNLOADS),
      project("browser", filesOf("browser"), { ...WITH_PLUGIN, ...NO_DOWNLOADS }),
      // Each file loads a real model, which takes every core.
      project("real", filesOf("real"), { ...WITH_PLUGIN, fileParallelism: false }),
    ],
  },
});
