import { createRequire } from "node:module";
import { machineAt } from "./machine";
import { Events, FileManager, MetadataCache, TextFileView, Vault } from "./obsidian/index";

/** The double's files, index and editors without a browser, for the adapters' tests. */
export async function headlessApp(
  root,
  { caseInsensitive = false, processHidesBom = false, mobile = false } = {},
) {
  globalThis.window ??= { setTimeout, require: createRequire(import.meta.url) };
  const vault = new Vault(machineAt(root, { caseInsensitive }), processHidesBom, mobile);
  const leaves = [];
  const workspace = Object.assign(new Events(), {
    layoutReady: true,
    iterateAllLeaves: (visit) => leaves.forEach(visit),
  });
  const app = {
    vault,
    workspace,
    metadataCache: new MetadataCache(vault),
    async openEditor(path) {
      const view = new TextFileView({ app });
      view.load();
      await view.loadFile(vault.getFileByPath(path));
      leaves.push({ view });
      return view;
    },
  };
  await vault.rescan();
  return Object.assign(app, { fileManager: new FileManager(app) });
}
