import { getLanguage, type Plugin } from "obsidian";
import { FEATURES } from "../../app/product";
import { Razor, type RazorOptions } from "../../core/engine/razor";
import { languageOf } from "../../core/ports/language";
import type { Workbench } from "../../workbench/workbench";
import { obsidianClock } from "./obsidian-clock";
import { ObsidianDataFiles } from "./obsidian-data-files";
import { obsidianDevice, obsidianMemory } from "./obsidian-device";
import { obsidianHtml } from "./obsidian-html";
import { obsidianHttp } from "./obsidian-http";
import { folderOf, ObsidianShell } from "./obsidian-shell";
import { obsidianPdfJs } from "./obsidian-pdf-js";
import { ObsidianVault } from "./obsidian-vault";
import { SimilarityWorker } from "./similarity-worker";

/** Long enough for a short command in a terminal, and short enough for someone who just clicked. */
const PATIENCE_MS = 3_000;

/** Wires the core to the app. Touches no file. */
export function openWorkbench(plugin: Plugin): Workbench {
  const { app } = plugin;
  const language = languageOf(getLanguage());
  const host = {
    vault: new ObsidianVault(app),
    data: new ObsidianDataFiles(app.vault.adapter, folderOf(plugin)),
    config: new ObsidianDataFiles(app.vault.adapter, app.vault.configDir),
    http: obsidianHttp,
    clock: obsidianClock,
    device: obsidianDevice(app),
    memory: obsidianMemory(app, folderOf(plugin)),
    pdfJs: obsidianPdfJs,
    html: () => Promise.resolve(obsidianHtml),
  };
  const worker = new SimilarityWorker(obsidianClock);
  plugin.register(() => worker.close());
  const keyFor: RazorOptions["keyFor"] = ({ secretName }) =>
    secretName ? app.secretStorage.getSecret(secretName) : null;
  const razor = new Razor(host, { language, worker, patienceMs: PATIENCE_MS, keyFor }, FEATURES);
  return new ObsidianShell(plugin, razor).workbench;
}
