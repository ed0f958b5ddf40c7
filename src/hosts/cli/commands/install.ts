import { readFile } from "node:fs/promises";
import manifest from "../../../../manifest.json";
import { isRecord } from "../../../core/ports/json";
import { parseJson } from "../../../core/storage/json-store";
import type { CommandTools, Report } from "../../../core/commands/command";
import { NodeDataFiles } from "../node-data-files";
import type { Session } from "../session";

/** The manifest comes last, so that an interrupted install is not taken for ours. */
const PLUGIN_FILES = ["main.js", "styles.css", "manifest.json"];

export function addInstallCommand({ program, words, action }: CommandTools): void {
  program.command("install").description(words.help.install).action(action(install));
}

async function install({ location, terminal, options, words }: Session): Promise<Report> {
  const { pluginDir } = location;
  const folder = new NodeDataFiles(pluginDir);
  const installed = parseJson((await folder.read("manifest.json")) ?? "");
  const foreign = isRecord(installed) && installed.author !== manifest.author ? installed : null;
  const agreed =
    !foreign || (await terminal.confirm(words.questions.replacePlugin(String(foreign.name)), true));
  if (!agreed || options.dryRun)
    return { json: { pluginDir, files: [] }, lines: [words.notInstalled] };

  for (const name of PLUGIN_FILES) {
    const copy = `data/earlier-plugin/${name}`;
    const theirs = foreign && (await folder.size(copy)) === null ? await folder.read(name) : null;
    if (theirs !== null) await folder.write(copy, theirs);
    // The bundle is dist/cli.js, and the plugin's files lie beside dist/.
    await folder.write(name, await readFile(new URL(`../${name}`, import.meta.url), "utf8"));
  }
  return { json: { pluginDir, files: PLUGIN_FILES }, lines: [words.installed(pluginDir)] };
}
