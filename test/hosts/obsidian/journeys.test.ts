import { describe, expect, test } from "vitest";
import { conceptReply, metadataReply } from "../../support/authoring-replies";
import { parseBody } from "../../support/built-in-types";
import { domainText, eventually, fromPalette, select } from "../../support/editor";
import { accessibilityFaults, hasBrowser, startPlugin } from "../../support/plugin";
import { nodeText, PLUGIN_DIR } from "../../support/temp-vault";
import { rewriting } from "../../support/edit-replies";

const LONG =
  "Clausius named it in 1865, after a decade of work on how heat engines lose their power.";
const ESSAY = `## Meaning\n\nHeat flows fast.\n\n## History\n\n${LONG}\n\n## Uses\n\nIt drives engines.\n`;

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const pressInDialog = (page, name) => press(page.getByRole("dialog"), name);
const badgeOf = (page) => page.locator(".razor-badge");
const shown = (locator, text) => locator.filter({ hasText: text }).waitFor();
const dialogFaults = (page) => accessibilityFaults(page, ".razor-dialog");

describe.skipIf(!hasBrowser)("in the editor", () => {
  test("the badge and the palette offer what is valid, and looking writes nothing", async () => {
    const stub = nodeText({ nodeId: "heat" });
    const host = await startPlugin({
      files: { "Heat.md": stub, "Physics.md": domainText(), "Diary.md": "\uFEFFDear diary\r\n" },
    });
    const { page, vault, server } = host;
    const before = [vault.picture(), vault.stored()];

    for (const mode of ["source", "reading", "live"] as const) {
      await host.openNote("Physics.md", mode);
      await shown(badgeOf(page), /Domain.*Draft.*sections missing/);
      await host.openNote("Heat.md", mode);
      await shown(badgeOf(page), /Entity.*Stub.*Write body/);
    }
    expect(await host.commands()).toContain("generate");
    expect(await host.commands()).not.toContain("promote");
    expect(await accessibilityFaults(page, ".razor-badge")).toEqual([]);

    await host.openNote("Diary.md");
    await eventually(host.commands).toContain("adopt");
    await badgeOf(page).waitFor({ state: "hidden" });
    expect([vault.picture(), vault.stored()]).toEqual(before);
    expect(server.requests).toEqual([]);

    vault.write("Diary.md", "\uFEFFWritten by a sync tool\r\n");
    await shown(page.locator(".cm-content"), "sync tool");
    expect(vault.read("Diary.md")).toBe("\uFEFFWritten by a sync tool\r\n");

    vault.write("Heat copy.md", stub);
    await host.openNote("Heat copy.md");
    await shown(badgeOf(page), "Shares its ID with Heat");
    await press(page, "New ID");
    await shown(badgeOf(page), "Write body");
    expect(vault.read("Heat copy.md")).not.toContain("nodeId: heat");
  });

  test("unsaved typing and a rename survive the writing of a body", async () => {
    const host = await startPlugin({ files: { "Heat.md": nodeText() } });
    const { page, vault, server } = host;
    const reply = server.hold();
    await host.openNote("Heat.md");
    await press(page, "Write body");
    await shown(page.getByRole("dialog"), "test-model");
    await pressInDialog(page, "Write body");
    await reply.arrived;
    await shown(badgeOf(page), "Running");
    await shown(page.locator(".status-bar"), "1 running");

    await page.evaluate(() => {
      const { vault } = window.host.app;
      return vault.rename(vault.getFileByPath("Heat.md"), "Warmth.md");
    });
    await page.locator(".cm-content").click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("Typed meanwhile.");
    reply.release();
    await shown(badgeOf(page), "Draft");
    expect(Object.keys(vault.picture())).toEqual(["Warmth.md"]);
    expect(vault.read("Warmth.md")).toContain("Typed meanwhile.");
    expect(parseBody("Entity", vault.read("Warmth.md")).missing).toEqual([]);

    await press(page, "Promote");
    await shown(badgeOf(page), "Evergreen");
    await page.locator(".razor-queue-status").waitFor({ state: "hidden" });
  });

  test("a task that a reload cuts off waits for the user, and a failed one can be retried", async () => {
    const host = await startPlugin({ files: { "Heat.md": nodeText() } });
    const { page, server } = host;
    const reply = server.hold();
    await host.openNote("Heat.md");
    await fromPalette(host, "generate", "Write the body");
    await shown(page.getByRole("dialog"), "test-model");
    await page.keyboard.press("Enter");
    await reply.arrived;
    await host.reloadPlugin();
    await shown(page.locator(".notice"), "1 task stopped");
    await shown(badgeOf(page), "Interrupted");
    expect(await badgeOf(page).count()).toBe(1);
    expect(server.requests).toHaveLength(1);

    server.script({ status: 401, body: { error: { message: "No" } } });
    await fromPalette(host, "resume-queue", "Resume queue");
    await press(badgeOf(page), "Retry");
    await shown(badgeOf(page), "Draft");
  });

  test("by keys alone, a BOM and CRLF note is revised hunk by hunk, and undone", async () => {
    const original = `\uFEFF${nodeText({ nodeState: "Evergreen" })}\n${ESSAY}`.replaceAll(
      "\n",
      "\r\n",
    );
    const host = await startPlugin({ files: { "Entropy.md": original } });
    const { page, vault, server } = host;
    const { keyboard } = page;
    server.script(
      rewriting({ Meaning: "Heat flows freely.", History: "Old.", Uses: "It drives stars." }),
    );
    await host.openNote("Entropy.md");
    await select(host, "Clausius", true);
    await fromPalette(host, "revise", "Revise with an instruction");
    await shown(page.getByRole("dialog"), "History (at the cursor)");
    await keyboard.insertText("Tighten it");
    await shown(page.getByRole("dialog"), "test-model");
    await keyboard.press("Enter");

    await fromPalette(host, "review", "Review proposed changes");
    await shown(page.getByRole("dialog"), /returns it to Draft.*2 of 3 accepted/);
    expect(await page.getByRole("checkbox", { name: /Loses some/ }).isChecked()).toBe(false);
    expect(await page.locator("ins").allTextContents()).toEqual(["freely", "stars"]);
    expect(await dialogFaults(page)).toEqual([]);
    expect(vault.read("Entropy.md")).toBe(original);
    for (const key of ["ArrowDown", "ArrowDown", "Space", "Enter"]) await keyboard.press(key);
    await eventually(() => vault.read("Entropy.md")).toBe(
      original.replace("fast", "freely").replace("Evergreen", "Draft"),
    );

    await eventually(host.commands).toContain("promote");
    await fromPalette(host, "undo", "Undo last task");
    await shown(page.locator(".notice"), "Undid the last change to Entropy");
    expect(vault.read("Entropy.md")).toBe(original);
  });

  test("an overlap is put to the user, and their text is kept either way", async () => {
    const host = await startPlugin({ files: { "Essay.md": ESSAY, "Book.md": "Heat is slow." } });
    const { page, vault, server } = host;
    server.script(rewriting({ Meaning: "Heat flows freely." }));
    await host.openNote("Book.md");
    await select(host, "is slow");
    await fromPalette(host, "revise-from-passage", "Revise another note");
    await page.locator(".suggestion-item", { hasText: "Essay" }).click();
    await page.getByLabel("What should change?").fill("Follow the book");
    await pressInDialog(page, "Propose changes");
    await press(page.locator(".notice"), "Review");
    expect(server.requests[0].prompt).toContain("is slow");

    const mine = ESSAY.replace("fast", "as I say");
    vault.write("Essay.md", mine);
    await page.getByRole("button", { name: /^Apply/ }).click();
    await shown(page.locator(".notice"), "wait for your decision");
    await host.runCommand("review-next");
    await shown(page.getByRole("dialog"), /freely.*None of your text is discarded/);
    expect(await dialogFaults(page)).toEqual([]);
    await page.getByRole("button", { name: /Use the task's text/ }).click();
    await eventually(() => vault.read("Essay.md")).toContain("freely");
    const archived = Object.entries(vault.picture()).filter(([path]) => /Archive\/./.test(path));
    expect(archived.map(([, text]) => text)).toEqual([mine]);
  });

  test("a note is deepened from a checklist, and a folder is adopted from its menu", async () => {
    const host = await startPlugin({
      files: {
        "Physics.md": domainText(),
        "Heat.md": nodeText(),
        "Old/Work.md": "Force times distance.\n",
        "Old/Shopping.md": "Eggs.\n",
        "Old/Forms/Day.md": "{{date}}\n",
        ".obsidian/templates.json": '{ "folder": "Old/Forms" }',
        "Old/Done.md": nodeText(),
        "Old/Broken.md": "---\na: [\n---\n",
      },
    });
    const { page, vault } = host;
    const dialog = page.getByRole("dialog");
    await host.openNote("Physics.md");
    await press(page, "Deepen");
    await shown(dialog, /Has a note.*Create 2 notes/);
    await page.getByLabel("At most").fill("1");
    await shown(dialog, "Over the limit");
    await page.getByRole("checkbox", { name: /Statistical/ }).uncheck();
    await page.getByLabel("Create stubs only").check();
    expect(await dialogFaults(page)).toEqual([]);
    await pressInDialog(page, "Create 1 note");
    await shown(page.locator(".notice"), "Calorimetry is ready.");
    expect(vault.read("Concepts/Domains/Calorimetry.md")).toContain("[[Physics]]");

    await page.locator('[data-path="Old"]').click({ button: "right" });
    await page.getByText("Adopt notes as concepts").click();
    await shown(dialog, /Work.*already adopted: 1 note.*unreadable: 1 note/);
    await shown(dialog, /Left out: 1 note.*Day.md · Template/);
    await page.getByRole("checkbox", { name: /Shopping/ }).uncheck();
    await page.getByLabel("Type, for notes").selectOption("Entity");
    expect(await dialogFaults(page)).toEqual([]);
    await pressInDialog(page, "Adopt 1 note");
    await shown(page.locator(".notice"), "Adopted 1 note.");
    expect(vault.read("Old/Work.md")).toMatch(/nodeType: Entity[^]*---\nForce times distance.\n$/);
    expect(vault.read("Old/Shopping.md")).toBe("Eggs.\n");

    await host.runCommand("draw-tree");
    await eventually(() =>
      page.evaluate(() => window.host.app.workspace.getActiveFile().path),
    ).toBe("Concepts/Trees/Physics.canvas");
  });

  test("an unresolved link becomes the note that it names", async () => {
    const host = await startPlugin({ files: { "Diary.md": "See [[Diary]] and [[enthalpy]].\n" } });
    const { page, vault, server } = host;
    server.script(conceptReply("Enthalpy of a system", "Entity"), metadataReply());
    await host.openNote("Diary.md");
    await eventually(host.commands).toContain("create-from-note");
    await select(host, "[[Dia", true);
    expect(await host.commands()).not.toContain("create-from-link");
    await select(host, "[[enth", true);
    await fromPalette(host, "create-from-link", "Create the linked concept");
    await shown(page.getByRole("dialog"), "test-model");
    await page.keyboard.press("Enter");
    await page.getByRole("radio", { checked: true }).waitFor();
    await page.locator(".razor-confirm:enabled").waitFor();
    await page.keyboard.press("Enter");
    await shown(page.locator(".notice"), "enthalpy is ready.");
    expect(vault.read("Concepts/Entities/enthalpy.md")).toContain("nodeState: Draft");
  });

  test("a damaged file is reported, and the app's command line runs the queue", async () => {
    const host = await startPlugin();
    const { page, vault, server } = host;
    const cli = (name, flags?) => host.runCli(`cognitive-razor:${name}`, flags);
    vault.write(`${PLUGIN_DIR}/data/queue_state.json`, "{ torn");
    await page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await shown(page.locator(".notice"), "queue_state.json is damaged");

    server.script(conceptReply("Heat", "Entity"), metadataReply());
    await expect(cli("create", { concept: "heat", type: "thing" })).rejects.toThrow(
      "type: Give one of: Domain",
    );
    expect(await cli("pause")).toContain("The queue is paused.");
    expect(await cli("resume")).toMatch(/^The queue is empty\.\nUp to/);
    await cli("create", { concept: "heat", stub: "true", wait: "true" });
    expect(await cli("status")).toMatch(/Entity +Stub 1/);
    expect(await cli("create", { concept: "HEAT" })).toContain("Already in the vault");
    expect(JSON.parse(await cli("history", { json: "true", limit: "1" })).tasks).toHaveLength(1);
    await cli("undo");
    expect(vault.picture()).toEqual({});
    await expect(cli("undo")).rejects.toThrow("nothing to undo");

    server.script({ status: 401, body: { error: { message: "No" } } });
    await cli("create", { concept: "work" });
    await shown(page.locator(".notice"), "Could not finish work");
  });
});
