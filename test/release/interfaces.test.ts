import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../manifest.json";
import packageFile from "../../package.json";
import appVersions from "../../versions.json";
import { defineProgram } from "../../src/cli/program";
import { cliWords } from "../../src/i18n/cli-words";
import { testServer } from "../support/open-razor";
import { hasBrowser, startPlugin } from "../support/plugin";
import { runCli } from "../support/run-cli";
import { freeze, frozenVault, recorded, versions } from "./releases";

/** Later versions may add to an interface, and take nothing from it. */
function expectKept(name: string, now: string[]) {
  if (process.env.RAZOR_FREEZE) return freeze(name, [...new Set(now)].sort());
  for (const version of versions)
    expect(
      recorded(version, name).filter((entry) => !now.includes(entry)),
      version,
    ).toEqual([]);
}

/** Each key's path and type, three levels deep. Dates and paths that serve as keys are left out. */
function shapeOf(value: unknown, path: string, depth = 3): string[] {
  if (value === null) return [path];
  if (Array.isArray(value))
    return [path, ...value.flatMap((item) => shapeOf(item, `${path}[]`, depth))];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  const fields =
    depth === 0 ? [] : Object.entries(value).filter(([key]) => /^[a-z]\w*$/i.test(key));
  return [path, ...fields.flatMap(([key, field]) => shapeOf(field, `${path}.${key}`, depth - 1))];
}

test("every command and flag is kept", () => {
  const listed = (command, prefix: string): string[] => [
    prefix,
    ...command.options.map(({ long, required }) => `${prefix} ${long}${required ? " VALUE" : ""}`),
    ...command.commands.flatMap((sub) => listed(sub, `${prefix} ${sub.name()}`)),
  ];
  expectKept(
    "commands",
    listed(
      defineProgram(cliWords("en"), () => {}),
      "cognitive-razor",
    ),
  );
});

test("every field of the command line's JSON is kept", async () => {
  const { vault, data } = frozenVault(process.env.RAZOR_FREEZE ?? versions[0]);
  const server = await testServer();
  const [a, b] = Object.keys(data).flatMap(
    (path) => /history.*(task-.*)\.json/.exec(path)?.[1] ?? [],
  );
  vault.write("Twin.md", vault.read("Entropy.md"));
  const commands = [
    ...[
      "status",
      "queue",
      "history",
      `explain ${a}`,
      `export ${a}`,
      `compare ${a} ${b}`,
      "duplicates",
      "similar Entropy",
    ],
    ...[
      "lessons",
      "lessons list",
      "workflows",
      "audit summary",
      "budget",
      "prices",
      "estimate generate Heron",
    ],
    ...[
      "queue run",
      "generate Heron",
      "verify Tides",
      "check Tides",
      "contradictions",
      "run summary Tides",
      "remember Be brief",
    ],
    ...["keep Entropy Twin", "undo --last", "generate Absent"],
  ];
  const shapes: string[] = [];
  for (const command of commands) {
    const { json } = await runCli(vault, [...command.split(" "), "--yes", "--json"], { server });
    shapes.push(...shapeOf(json, command.replace(/ task-\S+/g, ""), 2));
  }
  expectKept("json", shapes);
});

test.runIf(hasBrowser)("every command id and the plugin API are kept", async () => {
  const { page } = await startPlugin({
    vault: frozenVault(process.env.RAZOR_FREEZE ?? versions[0]).vault,
  });
  await page.waitForFunction(() =>
    window.host.app.commands.has("cognitive-razor:workflow-summary"),
  );
  const { ids, answers } = await page.evaluate(async () => {
    const { app, plugin } = window.host;
    const api = await plugin.api;
    const [a, b] = await api.recentTasks(2);
    const exported = await api.export(a);
    const answers = {
      version: api.version,
      estimate: await api.estimate({ command: "generate", note: "Heron.md" }),
      explain: await api.explain(a),
      export: exported,
      checkExport: await api.checkExport(exported.path),
      compare: await api.compare(a, b),
      spending: await api.spending(),
    };
    return { ids: [...app.commands.keys(), ...app.cliHandlers.keys()], answers };
  });
  expectKept("plugin", [...ids, ...shapeOf(answers, "api")]);
});

test("the manifest keeps the community directory's rules", () => {
  const { id, name, version, minAppVersion, description } = manifest;
  expect(id).toMatch(/^(?!.*obsidian)(?!.*plugin$)[a-z-]+$/);
  expect(name).not.toMatch(/obsidian|plugin/i);
  expect(description).toMatch(/^(?!.*(?:obsidian|this plugin))[A-Z][\w ,'-]{9,248}\.$/i);
  expect(version).toMatch(/^\d+\.\d+\.\d+$/);
  expect([packageFile.version, appVersions[version]]).toEqual([version, minAppVersion]);
  expect(readFileSync("README.md", "utf8")).toContain("## Network and cost");
});
