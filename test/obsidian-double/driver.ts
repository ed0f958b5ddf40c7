import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium, type Browser } from "playwright-core";
import { machineAt } from "./machine";

// By way of the root, so that it also holds in a bundled benchmark.
const here = (path) =>
  fileURLToPath(new URL(`../../test/obsidian-double/${path}`, import.meta.url));

// The headless shell starts a page several times faster than the whole browser.
const onPath = ["chromium-headless-shell", "chromium"].flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = [process.env.CHROME_PATH, ...onPath].find(
  (path) => path && existsSync(path),
);
if (!executablePath && process.env.CI) throw new Error("Install chromium, or set CHROME_PATH.");

/** For `describe.skipIf(!hasBrowser)`. */
export const hasBrowser = executablePath !== undefined;

export const launchBrowser = () =>
  chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

export interface HostOptions {
  /** One to share, which stays open. Without it, the host launches its own. */
  browser?: Browser;
  vaultDir: string;
  /** Holds the built main.js, manifest.json and styles.css. The repository by default. */
  pluginDir?: string;
  language?: string;
  theme?: "light" | "dark";
  sidebarWidth?: number;
  mobile?: boolean;
  /** The computer reaches the web only through the system's proxy. */
  hasProxy?: boolean;
  /** Whether the phone app carries Capacitor's HTTP plugin. It does by default. */
  hasNativeHttp?: boolean;
  /** Declarative settings need 1.13.0, and command line handlers 1.12.2. */
  appVersion?: string;
  caseInsensitive?: boolean;
  secrets?: Record<string, string>;
  /** What `loadLocalStorage` finds. */
  storage?: Record<string, unknown>;
}

let pageScript;

/** Where the app keeps its copy. */
const PDF_JS = /^\/lib\/pdfjs\/(?:(cmaps\/[\w-]+\.bcmap)|(pdf(?:\.worker)?\.min\.mjs))$/;

async function servePage() {
  const html = readFileSync(here("index.html"));
  const server = createServer(({ url }, reply) => {
    const [, cMap, script] = PDF_JS.exec(url) ?? [];
    if (!cMap && !script) return reply.setHeader("content-type", "text/html").end(html);
    const file = here(`../../node_modules/pdfjs-dist/${cMap ?? `legacy/build/${script}`}`);
    if (!existsSync(file)) return reply.writeHead(404).end();
    return reply.setHeader("content-type", "text/javascript").end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Starts the built plugin on a real folder. Resolves once the layout is ready. */
export async function openHost({
  vaultDir,
  pluginDir = here("../.."),
  caseInsensitive,
  browser: shared,
  ...rest
}: HostOptions) {
  const pluginFile = (name) => readFileSync(join(pluginDir, name), "utf8");
  const options = {
    language: "en",
    theme: "light",
    sidebarWidth: 380,
    mobile: false,
    appVersion: "1.13.8",
    secrets: {},
    ...rest,
    manifest: JSON.parse(pluginFile("manifest.json")),
    code: pluginFile("main.js"),
  };
  const styles = [
    here("theme.css"),
    here("controls.css"),
    here("layout.css"),
    join(pluginDir, "styles.css"),
  ];
  pageScript ??= build({
    entryPoints: [here("page.ts")],
    bundle: true,
    write: false,
    target: "es2022",
  });

  const browser = shared ?? (await launchBrowser());
  const viewport = options.mobile ? { width: 390, height: 844 } : { width: 1280, height: 860 };
  const context = await browser.newContext({
    viewport,
    reducedMotion: "reduce",
    hasTouch: options.mobile,
  });
  const server = await servePage();
  const close = async () => {
    await (shared ? context : browser).close();
    server.close();
  };
  try {
    const page = await context.newPage();
    const origin = `http://127.0.0.1:${server.address().port}/`;
    const errors: string[] = [];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.route(
      (url) => url.href !== origin && !(url.href.startsWith(origin) && PDF_JS.test(url.pathname)),
      (route) => (errors.push(`The page tried to load ${route.request().url()}`), route.abort()),
    );
    const machine = machineAt(vaultDir, { caseInsensitive });
    await page.exposeFunction("callMachine", (name, values) => machine[name](...values));

    const start = async () => {
      await page.goto(origin);
      for (const path of styles.filter(existsSync)) await page.addStyleTag({ path });
      await page.addScriptTag({ content: (await pageScript).outputFiles[0].text });
      await page.evaluate((settings) => window.startHost(settings), options);
    };
    const call = (name, ...values) =>
      page.evaluate(([method, given]) => window.host[method](...given), [name, values]);
    await start();

    return {
      page,
      /** Uncaught errors, console errors, unknown icons and attempts to load a resource. */
      errors,
      close,
      /** Kills the app and starts it again: `onunload` does not run, and unsaved text is lost. */
      restartApp: start,
      /** With `reveal: false`, the plugin's views stay deferred. */
      reloadPlugin: (how?: { reveal: boolean }) => call("reloadPlugin", how),
      /** The ids, without the plugin's prefix, that the palette would show now. */
      commands: (): Promise<string[]> => call("commands"),
      runCommand: (id: string) => call("runCommand", id),
      runCli: (command: string, flags?: Record<string, string>) => call("runCli", command, flags),
      openNote: (path: string, mode?: "live" | "source" | "reading") =>
        call("openNote", path, mode),
      openSettings: () => call("openSettings"),
      /** Saves `test-output/<name>.png`, of the window or of one element, and returns its path. */
      async screenshot(name: string, selector?: string) {
        const path = here(`../../test-output/${name}.png`);
        await (selector ? page.locator(selector) : page).screenshot({
          path,
          animations: "disabled",
        });
        return path;
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}
