import * as fs from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";

/** What the double asks of the computer: a real folder, and HTTP to loopback. */
export function machineAt(root: string, { caseInsensitive = false } = {}) {
  const stateDir = process.env.RAZOR_STATE_DIR ?? join(tmpdir(), "razor-state");
  const fold = (name) => name.normalize("NFC").toLowerCase();
  const isFolder = (path) => fs.existsSync(path) && fs.statSync(path).isDirectory();

  function locate(path: string) {
    const parts = path.split("/").filter(Boolean);
    if (parts.includes("..")) throw new Error(`The test host stays inside its vault: ${path}`);
    return parts.reduce((folder, name) => {
      const names = caseInsensitive && isFolder(folder) ? fs.readdirSync(folder) : [];
      return join(folder, names.find((other) => fold(other) === fold(name)) ?? name);
    }, root);
  }

  function stat(path: string) {
    if (!fs.existsSync(locate(path))) return null;
    const stats = fs.statSync(locate(path));
    const type = stats.isDirectory() ? "folder" : "file";
    return { type, size: stats.size, mtime: stats.mtimeMs, ctime: stats.birthtimeMs };
  }

  const list = (folder: string) =>
    fs.readdirSync(locate(folder)).flatMap((name) => {
      const path = [...folder.split("/"), name].filter(Boolean).join("/");
      const stats = stat(path);
      return stats ? [{ path, ...stats }] : [];
    });

  const walk = (folder: string) =>
    list(folder)
      .filter(({ path }) => !/(^|\/)\./.test(path))
      .flatMap((entry) => (entry.type === "folder" ? [entry, ...walk(entry.path)] : [entry]));

  return {
    stat,
    list,
    /** Everything visible, as JSON, which crosses to the page far faster than objects do. */
    scan: () => JSON.stringify(walk("")),
    read: (path) => new Uint8Array(fs.readFileSync(locate(path))),
    /** Many notes in one crossing, for the index. Null for one that has gone. */
    texts: (paths) =>
      paths.map((path) => stat(path) && new TextDecoder().decode(fs.readFileSync(locate(path)))),
    write: (path, data) => fs.writeFileSync(locate(path), data),
    mkdir: (path) => void fs.mkdirSync(locate(path), { recursive: true }),
    remove: (path, recursive) => fs.rmSync(locate(path), { recursive }),
    rmdir: (path) => fs.rmdirSync(locate(path)),
    fullPath: locate,
    /** A call of Node's `fs.promises` from the page, where a full path starts at the vault, but for the device's memory. */
    async fs(name, path, ...rest) {
      const isReal = [stateDir, fs.realpathSync(root)].some((place) => path.startsWith(place));
      const result = await fs.promises[name](isReal ? path : locate(path), ...rest);
      // Methods do not cross to the page.
      const plain = (entry) => [entry.name, entry.isDirectory(), entry.isSymbolicLink()];
      return name === "readdir" && rest[0]?.withFileTypes ? result.map(plain) : result;
    },
    rename: (from, to) => fs.renameSync(locate(from), locate(to)),
    identity: () => ({ hostName: hostname(), pid: process.pid, stateDir }),
    request,
  };
}

/** A name under `public.test` or `private.test` leads to the loopback server on its port. Redirects are followed unseen, as in the app. */
async function request({ url, method, headers, body, follows = true }, redirectsLeft = 20) {
  const target = new URL(url);
  if (/\.(?:public|private)\.test$/.test(target.hostname)) target.hostname = "127.0.0.1";
  if (!["127.0.0.1", "localhost", "[::1]"].includes(target.hostname)) {
    throw new Error(`The test host reaches only loopback: ${url}`);
  }
  const reply = await fetch(target, { method, headers, body, redirect: "manual" });
  const bytes = new Uint8Array(await reply.arrayBuffer());
  const location = follows && redirectsLeft > 0 && reply.headers.get("location");
  return location
    ? request({ url: new URL(location, url).href, method, headers, body }, redirectsLeft - 1)
    : { status: reply.status, headers: Object.fromEntries(reply.headers), bytes };
}
