import { defineConfig } from "vitest/config";
import base from "./vitest.config.mjs";

// Each suite loads a real model, which takes every core.
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/real-model/**/*.test.ts"],
    exclude: [],
    fileParallelism: false,
  },
});
