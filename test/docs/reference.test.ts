// The reference pages are these snapshots. `npm run docs` writes them again.
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import manifest from "../../manifest.json";
import { COMMANDS, FEATURES } from "../../src/app/product";
import { describeField } from "../../src/core/commands/fields";
import { flatSettings } from "../../src/core/settings/setting-keys";
import { cliWords, defineProgram } from "../../src/hosts/cli/program.mts";
import { ModelDownload } from "../../src/hosts/obsidian/settings/model-download";
import { panelOf } from "../../src/hosts/obsidian/settings/rows";
import { settingGroups } from "../../src/hosts/obsidian/settings/setting-tab";
import { openRazor } from "../support/open-razor";
import { tempVault } from "../support/temp-vault";

const words = cliWords("en");
const code = (text) => `\`${text}\``;
const cell = (text) => text.replaceAll("|", "\\|").replaceAll("\n", " ");
const table = (head, rows) =>
  [head, head.map(() => "-"), ...rows].map((row) => `|${row.map(cell).join("|")}|`).join("\n");

async function expectPage(name: string, blocks: string[]) {
  const filepath = `docs/reference/${name}.md`;
  const note = "<!-- Written by `npm run docs`. Change the product's words, and not this page. -->";
  const page = [note, ...blocks].join("\n\n");
  await expect(
    await format(page, { ...(await resolveConfig(filepath)), filepath }),
  ).toMatchFileSnapshot(`../../${filepath}`);
}

function usageOf(command, prefix = ""): string[] {
  const name = prefix + command.name();
  const args = command.registeredArguments.map((one) => {
    const typed = one.name() + (one.variadic ? "..." : "");
    return [one.required ? `<${typed}>` : `[${typed}]`, one.description];
  });
  const fields = [...args, ...command.options.map((one) => [one.flags, one.description])];
  const usage = code([name, ...args.map(([typed]) => typed)].join(" "));
  return [
    `- **${usage}**: ${command.description()}`,
    ...fields.flatMap(([typed, meaning]) => (meaning ? `  - ${code(typed)}: ${meaning}` : [])),
    ...command.commands.flatMap((sub) => usageOf(sub, `${name} `)),
  ];
}

const PLACES = {
  palette: "Palette",
  note: "Palette, badge and a note's menu",
  editor: "Palette, while editing",
  files: "The file explorer's menu",
  sources: "The file explorer's menu",
};

function appUsageOf({ input, inApp: { name, flags = {}, required = [], waits } }) {
  const typed = Object.entries(flags).map(([flag, key]) => {
    const { isFlag, isRequired } = describeField(input[key]);
    const text = isFlag ? flag : `${flag}=…`;
    return isRequired || required.includes(flag) ? text : `[${text}]`;
  });
  return [name, ...typed, ...(waits === "if-asked" ? ["[wait]"] : [])].join(" ");
}

test("the page of commands is current", async () => {
  const program = defineProgram(words, () => {}, process);
  const actions = COMMANDS.flatMap((command) => command.actions);
  await expectPage("commands", [
    "# Commands",
    "[Scripting](scripting.md) has the exit codes, the JSON and the plugin API.",
    "## Command line",
    `Type ${code(manifest.id)} before each.`,
    program.commands.flatMap((command) => usageOf(command)).join("\n"),
    "### Flags that every command takes",
    `These refuse \`--preview\`, with their subcommands: ${COMMANDS.filter(
      ({ name, hasNoPreview }) =>
        hasNoPreview &&
        !COMMANDS.some((group) => group.hasNoPreview && name.startsWith(`${group.name} `)),
    )
      .map(({ name }) => code(name))
      .join(", ")}.`,
    program.options.map(({ flags, description }) => `- ${code(flags)}: ${description}`).join("\n"),
    "## In Obsidian",
    `A palette id starts with ${code(`${manifest.id}:`)}. An action is left out where it does not apply. A saved workflow's id is \`workflow-ID\`.`,
    table(
      ["Action", "Id", "Offered in", "Command"],
      actions.map(({ label, id, on, command }) => [
        label(words).title,
        on === "files" || on === "sources" ? "" : code(id),
        PLACES[on],
        code(command.name),
      ]),
    ),
    "## Obsidian's command line",
    `Type ${code(`obsidian ${manifest.id}:`)} before each, and add \`json\` for JSON.`,
    table(
      ["Type", "Command"],
      COMMANDS.filter(({ inApp }) => inApp).map((one) => [code(appUsageOf(one)), code(one.name)]),
    ),
  ]);
});

test("the page of settings is current, and has every key", async () => {
  const razor = await openRazor(tempVault());
  const page = panelOf(null, { razor, words: razor.words, features: FEATURES, shell: null });
  const usual = flatSettings(razor.settings, razor.settings.defaults());
  const groups = settingGroups(page, new ModelDownload(razor.embeddings))
    .map(({ heading, rows }) => ({ heading, rows: rows.filter(({ key }) => key) }))
    .filter(({ rows }) => rows.length > 0);
  const onlyInConfig = [
    {
      key: "builtInModel",
      name: "The command line's [built-in model](../models.md#try-it-with-no-provider)",
      desc: "`null` is the default one.",
    },
  ];
  groups.push({ heading: "Only on the command line", rows: onlyInConfig });

  expect(groups.flatMap(({ rows }) => rows.map(({ key }) => key)).sort()).toEqual(
    [...usual.keys()].sort(),
  );
  await expectPage("settings", [
    "# Settings",
    "Obsidian's settings tab and `config KEY VALUE` change the same file, the plugin's `data.json`. A list is typed as JSON. Providers, caps, prices and prompts have [commands](commands.md) of their own.",
    ...groups.flatMap(({ heading, rows }) => [
      `## ${heading}`,
      table(
        ["Key", "Default", "Meaning"],
        rows.map(({ key, name, desc }) => [
          code(key),
          code(JSON.stringify(usual.get(key))),
          desc ? `${name}. ${desc}` : name,
        ]),
      ),
    ]),
  ]);
});
