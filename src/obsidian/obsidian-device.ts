import { Platform, type App } from "obsidian";
import { computer } from "../ports/computer";
import type { Device } from "../ports/host";

const NAME_KEY = "cognitive-razor-device";

/** Electron gives the desktop window Node's `require`. Its `import()` cannot load Node's modules. */
interface DesktopWindow {
  require(name: "os"): { hostname(): string };
  require(name: "process"): Parameters<typeof computer>[1] & { env: { FLATPAK_ID?: string } };
}

export function obsidianDevice(app: App): Device {
  if (!Platform.isDesktopApp) return withoutProcesses(rememberedName(app));
  const desktop = window as DesktopWindow;
  const process = desktop.require("process");
  const device = computer(desktop.require("os").hostname(), process);
  // A Flatpak numbers its processes apart from the computer's, so a live one would seem to have ended.
  return process.env.FLATPAK_ID === undefined ? device : withoutProcesses(device.name);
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
