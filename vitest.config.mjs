import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { libraryEditsForVite } from "./scripts/library-edits.mjs";

export default defineConfig({
  // The package holds only types.
  resolve: {
    alias: { obsidian: fileURLToPath(new URL("test/host/obsidian/index.ts", import.meta.url)) },
  },
  plugins: [libraryEditsForVite],
  test: {
    server: { deps: { inline: ["openai", "@google/generative-ai"] } },
    include: ["test/**/*.test.{ts,tsx}"],
    exclude: ["test/real-model/**"],
    globalSetup: ["test/support/own-state.ts", "test/support/build-plugin.ts"],
    setupFiles: ["test/support/seed.ts"],
    // Generous, since a failure should mean a fault and not a busy machine.
    expect: { poll: { timeout: 30_000 } },
    testTimeout: 120_000,
    hookTimeout: 60_000,
    maxWorkers: "100%",
  },
});
