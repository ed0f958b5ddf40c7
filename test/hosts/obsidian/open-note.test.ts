import { describe, expect, test } from "vitest";
import { eventually, select } from "../../support/editor";
import { hasBrowser, startPlugin } from "../../support/plugin";

const OLD = "Teh top.\n\nTeh middle of teh note.\n\nTeh end.\n";
const NEW = OLD.replaceAll("eh", "he");
const asWindowsSaves = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const typedIn = (text) => text.replace("top.", "top. Mine");

/** The plugin's own `Vault` port on one open note. Autosave is off, so every save is the plugin's. */
async function open(text, mode?, others = {}) {
  const host = await startPlugin({ provider: false, files: { "a.md": text, ...others } });
  const { page } = host;
  await host.openNote("a.md", mode);
  await page.evaluate(() => {
    const { app, plugin } = window.host;
    const view = app.workspace.activeEditor;
    Object.assign(window, { view, port: plugin.workbench.razor.catalog.vault, writes: 0 });
    view.requestSave = () => {};
    app.vault.on("modify", () => window.writes++);
  });
  return {
    ...host,
    onDisk: () => host.vault.read("a.md"),
    read: () => page.evaluate(() => window.port.read("a.md")),
    swap: (before, after) =>
      page.evaluate((edit) => window.port.swap(edit), { path: "a.md", before, after }),
    writes: () => page.evaluate(() => window.writes),
    shown: () => page.evaluate(() => window.view.getViewData()),
    selected: () => page.evaluate(() => window.view.editor.getSelection()),
    async type(after, typed) {
      await select(host, after, true);
      await page.keyboard.insertText(typed);
    },
  };
}

describe.skipIf(!hasBrowser)("an open note", () => {
  test("is read with its typing and no save, and that typing is never overwritten", async () => {
    const note = await open(asWindowsSaves(OLD));
    expect(await note.read()).toBe(asWindowsSaves(OLD));
    await note.type("top.", " Mine");
    expect(await note.read()).toBe(typedIn(OLD));
    expect(await note.swap(OLD, NEW)).toBe("conflict");
    expect([await note.shown(), await note.writes()]).toEqual([typedIn(OLD), 0]);

    const after = OLD.replace("end", "close");
    expect(await note.swap(asWindowsSaves(OLD), asWindowsSaves(after))).toBe("written");
    expect([note.onDisk(), await note.writes()]).toEqual([typedIn(after), 1]);
  });

  test("keeps its selection and its undo history", async () => {
    const note = await open(OLD);
    await note.type("top.", " Mine");
    await select(note, "middle of");
    await note.swap(typedIn(OLD), typedIn(NEW));
    expect([note.onDisk(), await note.selected()]).toEqual([typedIn(NEW), "middle of"]);
    for (const earlier of [typedIn(OLD), OLD]) {
      await note.page.keyboard.press("Control+z");
      expect(await note.shown()).toBe(earlier);
    }
  });

  test("keeps a BOM, CRLF and its selection through a change and back", async () => {
    const note = await open(asWindowsSaves(OLD));
    await select(note, "middle of");
    for (const [before, after] of [
      [OLD, NEW],
      [NEW, OLD],
    ]) {
      expect(await note.swap(asWindowsSaves(before), asWindowsSaves(after))).toBe("written");
      expect(note.onDisk()).toBe(asWindowsSaves(after));
      expect([await note.shown(), await note.selected()]).toEqual([after, "middle of"]);
    }
    expect(await note.writes()).toBe(2);
  });

  test("in reading view, or deferred, is changed on disk", async () => {
    const note = await open(OLD, "reading");
    await note.swap(OLD, NEW);
    expect([note.onDisk(), await note.shown()]).toEqual([NEW, NEW]);
    await note.page.evaluate(() => window.view.leaf.defer());
    await note.swap(NEW, OLD);
    expect([note.onDisk(), await note.writes()]).toEqual([OLD, 2]);
  });

  test("in two panes is changed in the one that is typed in, and the other follows", async () => {
    const note = await open(OLD);
    await note.page.evaluate(() => {
      const { workspace } = window.host.app;
      return workspace.getLeaf(true).openFile(window.view.file);
    });
    await note.type("top.", " Mine");
    expect(await note.swap(typedIn(OLD), typedIn(NEW))).toBe("written");
    await eventually(note.shown).toBe(typedIn(NEW));
    expect([note.onDisk(), await note.writes()]).toEqual([typedIn(NEW), 1]);
  });

  test.each([true, false])("is not taken for newer than a sync. Noticed: %s", async (noticed) => {
    const note = await open(OLD);
    const synced = `${OLD}Synced.\n`;
    expect(await note.swap(OLD, OLD)).toBe("written");
    if (!noticed)
      await note.page.evaluate(() => void (window.host.app.vault.rescan = async () => {}));
    note.vault.write("a.md", synced);
    await note.page.evaluate(() => window.host.app.vault.rescan());
    expect(await note.read()).toBe(synced);
    expect(await note.swap(OLD, null)).toBe("conflict");
    expect(await note.swap(synced, `${NEW}Synced.\n`)).toBe("written");
    expect(note.onDisk()).toBe(`${NEW}Synced.\n`);
  });

  test("does not lend its text to the next note that its pane opens", async () => {
    const { page } = await open(OLD, "live", { "b.md": "Other" });
    const read = await page.evaluate(async () => {
      const { app } = window.host;
      const reading = window.port.read("b.md");
      await app.vault.adapter.stat("b.md");
      await window.view.leaf.openFile(app.vault.getFileByPath("b.md"));
      return reading;
    });
    expect(read).toBe("Other");
  });

  test("is changed though an extension filters the transaction", async () => {
    const note = await open(OLD);
    await note.page.evaluate(() => void (window.view.editor.transaction = () => {}));
    await note.swap(OLD, NEW);
    expect(note.onDisk()).toBe(NEW);
  });

  test("is removed only with all its typing known", async () => {
    const note = await open(OLD);
    await note.type("top.", " Mine");
    expect(await note.swap(OLD, null)).toBe("conflict");
    await note.type("Mine", " too");
    expect(await note.swap(await note.read(), null)).toBe("written");
    expect(note.vault.picture()).toEqual({});
  });
});
