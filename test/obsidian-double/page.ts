import * as state from "@codemirror/state";
import * as view from "@codemirror/view";
import { capacitorOn, electronModules } from "./network";
import { installDomHelpers } from "./obsidian/dom";
import * as obsidian from "./obsidian/index";
import { environment } from "./obsidian/platform";
import { attempt, availableCommands, openSettings, startShell } from "./shell";

const RESCAN_MS = 500;

const machine = new Proxy(
  { fullPath: (path) => `/${path}` },
  { get: (own, name) => own[name] ?? ((...values) => window.callMachine(name, values)) },
);

/** Electron's `require`, as far as the plugin uses it. Every other process seems alive. */
async function nodeRequire(hasProxy) {
  const { hostName, pid, stateDir } = await machine.identity();
  const asEntry = ([name, isFolder, isLink]) => ({
    name,
    isDirectory: () => isFolder,
    isSymbolicLink: () => isLink,
  });
  const readdir = async (path, options) => {
    const found = await machine.fs("readdir", path, options);
    return options?.withFileTypes ? found.map(asEntry) : found;
  };
  const promises = new Proxy(
    { readdir },
    { get: (own, name) => own[name] ?? machine.fs.bind(null, name) },
  );
  const modules = {
    ...electronModules(machine, hasProxy),
    fs: { promises },
    os: { hostname: () => hostName },
    process: { pid, env: { RAZOR_STATE_DIR: stateDir }, kill: () => true },
  };
  return (name) => modules[name];
}

function requireFromApp(name) {
  const modules = { obsidian, "@codemirror/state": state, "@codemirror/view": view };
  if (!modules[name]) throw new Error(`The test host has no module "${name}"`);
  return modules[name];
}

window.startHost = async ({
  manifest,
  code,
  language,
  theme,
  sidebarWidth,
  mobile,
  hasProxy = false,
  hasNativeHttp = true,
  appVersion,
  secrets,
  storage = {},
}) => {
  installDomHelpers();
  Object.assign(environment, { language, appVersion, machine });
  for (const flag of ["isMobile", "isMobileApp", "isPhone"]) obsidian.Platform[flag] = mobile;
  for (const flag of ["isDesktop", "isDesktopApp"]) obsidian.Platform[flag] = !mobile;
  if (!mobile) window.require = await nodeRequire(hasProxy);
  else if (hasNativeHttp) window.Capacitor = capacitorOn(machine);
  document.documentElement.lang = language;
  document.body.className = `theme-${theme} ${mobile ? "is-mobile is-phone" : ""}`;
  document.body.setCssProps({ "--host-sidebar-width": `${sidebarWidth}px` });

  const app = new obsidian.App(machine);
  const { vault, workspace } = app;
  const dir = `${vault.configDir}/plugins/${manifest.id}`;
  for (const entry of Object.entries(secrets)) app.secretStorage.setSecret(...entry);
  for (const entry of Object.entries(storage)) app.saveLocalStorage(...entry);

  const host = (window.host = {
    app,
    plugin: null,
    /** How long the last evaluation and `onload` took. */
    loadMs: 0,
    async loadPlugin() {
      const start = performance.now();
      const module = { exports: {} };
      new Function("require", "module", "exports", code)(requireFromApp, module, module.exports);
      host.plugin = new module.exports.default(app, { ...manifest, dir });
      await host.plugin.load();
      host.loadMs = performance.now() - start;
    },
    async reloadPlugin({ reveal = true } = {}) {
      host.plugin.unload();
      await host.loadPlugin();
      await host.plugin.started;
      const leaves = [];
      workspace.iterateAllLeaves((leaf) => leaf.containerEl.isShown() && leaves.push(leaf));
      if (reveal) await Promise.all(leaves.map((leaf) => leaf.loadIfDeferred()));
    },
    commands: () => availableCommands(app).map(({ id }) => id.slice(manifest.id.length + 1)),
    runCommand(id) {
      const command = app.commands.get(`${manifest.id}:${id}`);
      if (!command || !attempt(app, command, false)) throw new Error(`"${id}" is not available`);
    },
    /** A command's job. Its input is taken as it is, so give vault paths. */
    jobOf(name, given) {
      const { features, razor } = host.plugin.workbench;
      const { job, input } = features
        .flatMap(({ commands }) => commands)
        .find((one) => one.name === name);
      const fields = Object.entries(input).map(([key, field]) => [key, field.parse(given[key])]);
      return job(Object.fromEntries(fields), razor);
    },
    /** The feature's class that has this method, since the bundle does not export it. */
    serviceWith: (method) =>
      [...host.plugin.workbench.razor.services.values()].find((one) => method in one),
    runCli: (command, flags = {}) => app.cliHandlers.get(command)(flags),
    async openNote(path, mode = "live") {
      await vault.rescan();
      const state = { mode: mode === "reading" ? "preview" : "source", source: mode === "source" };
      await workspace.getLeaf().openFile(vault.getFileByPath(path), { state });
    },
    openSettings: () => openSettings(app),
  });

  startShell(app);
  await vault.adapter.mkdir(dir);
  // The app's order: plugins load, then every file is announced, then the layout is ready.
  await host.loadPlugin();
  await vault.rescan();
  workspace.layoutReady = true;
  workspace.trigger("host:ready");
  await host.plugin.started;
  const watch = () => setTimeout(() => vault.rescan().catch(console.warn).then(watch), RESCAN_MS);
  watch();
};
