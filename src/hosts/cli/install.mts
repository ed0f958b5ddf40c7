import { readFile } from "node:fs/promises";
import manifest from "../../../manifest.json";
import type { Command, Report } from "../../core/commands/command";
import { shellOf, type Session } from "../../core/commands/session";
import { isRecord } from "../../core/ports/json";
import { parseJson } from "../../core/storage/json-store";
import { NodeDataFiles } from "./node-data-files.mts";
import { hostWords } from "./words/index.mts";

/** The manifest comes last, so that an interrupted install is not taken for ours. */
const PLUGIN_FILES = ["main.js", "styles.css", "manifest.json"];

/** The one command that only this host has, since only it comes with the plugin's files. */
export const install: Command = {
  name: "install",
  help: (words) => ({ about: hostWords(words).help.install }),
  input: {},
  hasNoPreview: true,
  bearsDamage: true,
  run: (_, session) => copyPlugin(session),
};

async function copyPlugin(session: Session): Promise<Report> {
  const { terminal, options } = session;
  const words = hostWords(session.words);
  const { pluginDir } = shellOf(session);
  const folder = new NodeDataFiles(pluginDir);
  const installed = parseJson((await folder.read("manifest.json")) ?? "");
  const foreign = isRecord(installed) && installed.author !== manifest.author ? installed : null;
  const agreed =
    !foreign || (await terminal.confirm(words.replacePlugin(String(foreign.name)), true));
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
