import { FileSystemAdapter, Platform, type App } from "obsidian";
import { computer } from "../../core/ports/computer";
import type { Device, DeviceMemory } from "../../core/ports/host";
import { computerMemory, type NodeParts } from "../../core/storage/device-memory";

const NAME_KEY = "cognitive-razor-device";

/** Electron gives the desktop window Node's `require`. Its `import()` cannot load Node's modules. */
interface DesktopWindow {
  require(name: "os"): NodeParts["os"] & { hostname(): string };
  require(name: "fs"): { promises: NodeParts["fs"] };
  require(name: "process"): Parameters<typeof computer>[1] & NodeParts["process"];
}

export function obsidianDevice(app: App): Device {
  if (!Platform.isDesktopApp) return withoutProcesses(rememberedName(app));
  const desktop = window as DesktopWindow;
  const process = desktop.require("process");
  const device = computer(desktop.require("os").hostname(), process);
  // A Flatpak numbers its processes apart from the computer's, so a live one would seem to have ended.
  return process.env.FLATPAK_ID === undefined ? device : withoutProcesses(device.name);
}

/** On a computer, the folder that the command line uses too. On a phone, the vault's local storage. */
export function obsidianMemory(app: App, pluginDir: string): DeviceMemory {
  const { adapter } = app.vault;
  if (Platform.isDesktopApp && adapter instanceof FileSystemAdapter) {
    const desktop = window as DesktopWindow;
    const node = {
      fs: desktop.require("fs").promises,
      os: desktop.require("os"),
      process: desktop.require("process"),
    };
    return computerMemory(node, adapter.getFullPath(""), pluginDir);
  }
  const keyOf = (name: string): string => `cognitive-razor-${name}`;
  return {
    read: (name) =>
      new Promise((resolve) => {
        const stored: unknown = app.loadLocalStorage(keyOf(name));
        resolve(typeof stored === "string" ? stored : null);
      }),
    write: (name, text) =>
      new Promise((resolve) => {
        app.saveLocalStorage(keyOf(name), text);
        resolve();
      }),
  };
}

const withoutProcesses = (name: string): Device => ({
  name,
  processId: null,
  hasEnded: () => false,
});

function rememberedName(app: App): string {
  const stored: unknown = app.loadLocalStorage(NAME_KEY);
  if (typeof stored === "string") return stored;
  const name = `mobile-${crypto.randomUUID().slice(0, 8)}`;
  app.saveLocalStorage(NAME_KEY, name);
  return name;
}
