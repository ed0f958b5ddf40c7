import { load } from "js-yaml";
import { debounce, Events } from "./events";

const LAG_MS = 100;
export const FRONTMATTER = /^---\r?\n((?:[^\n]*\n)*?)---(?:\r?\n|$)/;

export function parseLinktext(linktext) {
  const [path] = linktext.split("#");
  return { path, subpath: linktext.slice(path.length) };
}
export const getLinkpath = (linktext) => parseLinktext(linktext).path;

function index(text) {
  const yaml = FRONTMATTER.exec(text)?.[1];
  if (yaml === undefined) return {};
  const sections = [{ type: "yaml" }];
  try {
    return { sections, frontmatter: load(yaml) ?? undefined };
  } catch {
    return { sections };
  }
}

/** Indexes properties only, and answers with the old ones for a while after each write. */
export class MetadataCache extends Events {
  #entries = new WeakMap();
  #pending = new Set();

  constructor(private vault) {
    super();
    const catchUp = debounce(() => this.#catchUp(), LAG_MS);
    const schedule = (file) => {
      if (file.extension !== "md") return;
      this.#pending.add(file);
      catchUp();
    };
    vault.on("create", schedule);
    vault.on("modify", schedule);
  }

  getFileCache = (file) => this.#entries.get(file) ?? null;
  getCache = (path) => this.getFileCache(this.vault.getFileByPath(path));

  /** An exact path, then the source's folder, then the shortest path. Aliases never count. */
  getFirstLinkpathDest(linkpath, sourcePath) {
    if (linkpath === "") return this.vault.getFileByPath(sourcePath);
    const folder = sourcePath.slice(0, sourcePath.lastIndexOf("/") + 1);
    const parts = [];
    for (const part of (linkpath.startsWith(".") ? folder + linkpath : linkpath).split("/")) {
      if (part === "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    const wanted = ["", ".md"].map((ending) => `/${parts.join("/")}${ending}`.toLowerCase());
    const key = (file) => `/${file.path}`.toLowerCase();
    const rank = (file) => (wanted.includes(key(file)) ? 0 : file.path.startsWith(folder) ? 1 : 2);
    const matches = this.vault.getFiles().filter((f) => wanted.some((end) => key(f).endsWith(end)));
    return matches.sort((a, b) => rank(a) - rank(b) || a.path.length - b.path.length)[0] ?? null;
  }

  async #catchUp() {
    const files = [...this.#pending];
    this.#pending.clear();
    const texts = await this.vault.machine.texts(files.map((file) => file.path));
    for (const [position, file] of files.entries()) {
      const text = texts[position];
      if (text === null) continue;
      this.#entries.set(file, index(text));
      this.trigger("changed", file, text, this.#entries.get(file));
    }
    this.trigger("resolved");
  }
}
