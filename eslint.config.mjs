import js from "@eslint/js";
import obsidian from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** Top to bottom. A folder imports only from lower floors, and from the neighbours named below. */
const FLOORS = [
  ["obsidian", "cli"],
  ["ui"],
  ["i18n"],
  ["app"],
  ["authoring", "duplicates", "verification", "lessons", "forge"],
  ["queue", "evidence", "budget"],
  ["changes", "models", "similarity", "expression", "privacy"],
  ["notes", "trace", "storage"],
  ["ports"],
];

const HOST_MODULES = {
  obsidian: ["obsidian", "@codemirror/*"],
  cli: ["node:*"],
};

const floorRules = FLOORS.flatMap((floor, level) =>
  floor.map((folder) => {
    const notBelow = FLOORS.slice(0, level + 1).flat();
    const foreignHosts = Object.entries(HOST_MODULES).filter(([host]) => host !== folder);
    const patterns = [
      {
        regex: `^(\\.\\./)+(${notBelow.filter((other) => other !== folder).join("|")})/`,
        message: "Imports run down the floors: see docs/architecture.md.",
      },
      {
        group: foreignHosts.flatMap(([, modules]) => modules),
        message: "Only a host may import its platform. Ask for a port instead.",
      },
    ];
    return {
      files: [`src/${folder}/**`],
      rules: { "no-restricted-imports": ["error", { patterns }] },
    };
  }),
);

/** In the plugin, a job starts only below its cost, or if it has none. */
const oneWayToStart = {
  files: ["src/{ui,obsidian}/**"],
  ignores: ["src/ui/{offer,free-job}.ts", "src/obsidian/cli-handlers.ts"],
  rules: {
    "no-restricted-syntax": [
      "error",
      {
        selector:
          "MemberExpression[property.name=/^(start|ask)$/]:matches([object.name=jobs], [object.property.name=jobs])",
        message: "Start a job through useOffer, or through startFree if it uses no model.",
      },
    ],
  },
};

export default defineConfig(
  oneWayToStart,
  globalIgnores(["main.js", "dist/", "demo-vault/", "test-output/", "**/*.generated.js"]),
  {
    // Everything that ships in the plugin meets the community directory's rules.
    files: ["src/**/*.{ts,tsx}"],
    ignores: ["src/cli/**"],
    extends: [obsidian.configs.recommended],
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { import: obsidian.configs.recommended.find((c) => c.plugins?.import).plugins.import },
    settings: {
      "import/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
      "import/resolver": { node: { extensions: [".ts", ".tsx"] } },
    },
    rules: {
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
  floorRules,
  {
    files: ["{test,bench,scripts}/**/*.{ts,tsx,mjs}", "*.mjs"],
    extends: [js.configs.recommended, typescript.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
);
