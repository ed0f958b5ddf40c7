import { readdirSync } from "node:fs";
import js from "@eslint/js";
import obsidian from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const foldersIn = (parent) =>
  readdirSync(`src/${parent}`, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${parent}/${name}`);
const inCore = (...names) => names.map((name) => `core/${name}`);

/** Top to bottom. A unit imports only from lower floors. The folders in a nested list are one unit. */
const FLOORS = [
  foldersIn("hosts"),
  ["app"],
  foldersIn("features"),
  ["workbench"],
  [inCore("engine", "commands", "words")],
  [inCore("settings", "providers", "budget", "evidence")],
  inCore("queue"),
  [
    ...inCore("changes", "models", "expression", "privacy"),
    inCore("similarity", "search", "documents"),
  ],
  inCore("notes", "trace", "storage"),
  inCore("ports"),
].map((floor) => floor.map((unit) => [unit].flat()));

const zones = FLOORS.flatMap((floor, level) =>
  floor.map((unit) => ({
    target: unit.map((folder) => `src/${folder}`),
    from: FLOORS.slice(0, level + 1)
      .flat(2)
      .filter((folder) => !unit.includes(folder))
      .map((folder) => `src/${folder}`),
    message: "Imports run down the floors: see docs/dev/architecture.md.",
  })),
);

const platformRule = (files, ...group) => ({
  files,
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: [{ group, message: "Only a host may import its platform. Ask for a port." }] },
    ],
  },
});

const OBSIDIAN = ["/obsidian", "@codemirror/*"];
const platformRules = [
  platformRule(["src/**"], ...OBSIDIAN, "node:*"),
  platformRule(["src/main.ts", "src/hosts/obsidian/**"], "node:*"),
  platformRule(["src/hosts/cli/**"], ...OBSIDIAN),
];

/** In the plugin, a job starts only below its cost, or if it has none. */
const oneWayToStart = {
  files: ["src/{workbench,features,app,hosts}/**"],
  ignores: ["src/workbench/{offer,free-job}.ts"],
  rules: {
    "no-restricted-syntax": [
      "error",
      {
        selector:
          "MemberExpression[property.name=/^(start|ask)$/]:matches([object.name=jobs], [object.property.name=jobs])",
        message: "Start a job through startJob, useOffer or, if it uses no model, startFree.",
      },
    ],
  },
};

export default defineConfig(
  oneWayToStart,
  globalIgnores(["main.js", "dist/", "demo-vault*/", "test-output/", "**/*.generated.js"]),
  {
    // Everything that ships in the plugin meets the community directory's rules. Its scanner skips .mts too.
    files: ["src/**/*.{ts,tsx}"],
    extends: [obsidian.configs.recommended],
  },
  {
    files: ["src/**/*.{ts,tsx,mts}"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { import: obsidian.configs.recommended.find((c) => c.plugins?.import).plugins.import },
    settings: {
      "import/parsers": { "@typescript-eslint/parser": [".ts", ".tsx", ".mts"] },
      "import/resolver": { node: { extensions: [".ts", ".tsx"] } },
    },
    rules: {
      "import/no-restricted-paths": ["error", { zones }],
      "import/no-cycle": ["error", { ignoreExternal: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  platformRules,
  {
    files: ["{test,bench,scripts}/**/*.{ts,tsx,mjs}", "*.mjs"],
    extends: [js.configs.recommended, typescript.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
);
