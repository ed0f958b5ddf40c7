import { Events } from "./events";
import { keymap } from "./keymap";
import { MetadataCache } from "./metadata-cache";
import { Platform } from "./platform";
import { FileManager, Vault } from "./vault";
import { Workspace } from "./workspace";

export class SecretStorage extends Events {
  #secrets = new Map();

  getSecret = (id) => this.#secrets.get(id) ?? null;
  listSecrets = () => [...this.#secrets.keys()];
  setSecret(id, secret) {
    if (!/^[a-z0-9-]+$/.test(id)) throw new Error(`Invalid secret id: ${id}`);
    this.#secrets.set(id, secret);
  }
}

export class App {
  keymap = keymap;
  secretStorage = new SecretStorage();
  // What plugins have registered. None of this is public in the app.
  commands = new Map();
  cliHandlers = new Map();
  settingTabs = new Map();
  editorExtensions = new Set();
  postProcessors = new Set();

  constructor(machine) {
    this.vault = new Vault(machine, true, Platform.isMobile);
    this.metadataCache = new MetadataCache(this.vault);
    this.fileManager = new FileManager(this);
    this.workspace = new Workspace(this);
  }

  isDarkMode = () => document.body.hasClass("theme-dark");
  loadLocalStorage = (key) => JSON.parse(localStorage.getItem(key));
  saveLocalStorage = (key, value) => localStorage.setItem(key, JSON.stringify(value));
}
