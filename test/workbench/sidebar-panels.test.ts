import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/plugin";
import { nodeText, PLUGIN_DIR } from "../support/temp-vault";
import { eventually, openSidebar } from "./sidebar-harness";

const UNAUTHORISED = { status: 401, body: { error: { message: "Wrong key" } } };

describe.skipIf(!hasBrowser)("the sidebar's panels", () => {
  test("waiting tasks are reordered by keys, by dragging and by priority, and run or cancelled", async () => {
    const ui = await openSidebar({ sidebarWidth: 320 });
    const rows = ui.section("Up next").locator(".razor-task");
    const order = async () => (await rows.locator(".razor-clip").allTextContents()).join("");
    await ui.button("Pause all").click();
    await ui.createEntities("A", "B", "C", "D");
    await ui.sees("Waits for the queue");

    await ui.button("Actions for A").press("Alt+ArrowDown");
    await eventually(order).toBe("BACD");
    await ui.page.keyboard.press("Alt+ArrowDown");
    await eventually(order).toBe("BCAD");
    await rows.nth(3).dragTo(rows.nth(0), { targetPosition: { x: 40, y: 3 } });
    await eventually(order).toBe("DBCA");
    await ui.order("C", "High priority");
    await eventually(order).toBe("CDBA");
    await ui.order("D", "Cancel");
    await eventually(order).toBe("CBA");
    expect(ui.server.requests).toEqual([]);

    await ui.order("A", "Run now");
    await ui.button("Undo A").waitFor();
    await ui.sees("2 of 4");
    await ui.expectAccessible();
    expect(
      await ui.sidebar.locator(".razor-panel").evaluate((it) => it.scrollWidth - it.clientWidth),
    ).toBe(0);

    await ui.sidebar.getByLabel("Tasks at once").selectOption("1");
    const first = ui.server.hold();
    await ui.button("Resume all").click();
    await first.arrived;
    await ui.sees("1 running · 1 waiting");
    await ui.button("Cancel all").click();
    await ui.page.getByRole("dialog").getByRole("button", { name: "Cancel all" }).click();
    await eventually(ui.queued).toEqual([]);
  });

  test("failures share one fix, and a task cut off by a reload waits to be resumed", async () => {
    const ui = await openSidebar({ theme: "dark" });
    ui.server.script(UNAUTHORISED, UNAUTHORISED);
    await ui.createEntities("Ebb", "Flow");
    await ui.button("Retry 2").waitFor();
    await ui.expectAccessible();
    await ui.button("Open settings").click();
    await ui.page.locator(".modal.mod-settings").waitFor();
    await ui.page.keyboard.press("Escape");

    ui.server.handle(() => new Promise(() => undefined));
    await ui.button("Retry 2").press("Enter");
    await eventually(() => ui.server.requests.length).toBe(4);
    ui.server.handle(undefined);
    await ui.reloadPlugin();
    await ui.sees("2 tasks stopped when the app closed");
    expect(ui.server.requests).toHaveLength(4);
    await ui.button("Resume").press("Enter");
    await ui.button("Undo Ebb").waitFor();
    await ui.button("Undo Flow").waitFor();
  });

  test("the history is searched, shows a diff, and undoes and redoes a group", async () => {
    const ui = await openSidebar();
    const { page, vault } = ui;
    await ui.createEntities("Ebb", "Flow");
    await ui.button("Undo Flow").waitFor();
    await ui.sees("Idle");
    const written = vault.picture();
    await ui.reloadPlugin();
    await ui.sidebar.getByRole("tab", { name: "Queue" }).press("ArrowRight");
    await ui.sees("Snapshots are kept for 90 days");

    await ui.sidebar.getByLabel("Search history").fill("FLOW stub");
    await ui.sidebar.getByRole("button", { name: /^Ebb, Flow/ }).click();
    const members = ui.sidebar.locator(".razor-folded .razor-fold");
    await eventually(() => members.count()).toBe(1);
    await members.click();
    await ui.sees(/Snapshot: \d+ kB/);
    await ui.sees("nodeState: Stub");
    await ui.expectAccessible();

    await ui.sidebar.getByLabel("Search history").fill("");
    await ui.button("Undo Ebb, Flow").click();
    await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
    await eventually(vault.picture).toEqual({});
    await eventually(ui.queued).toEqual([]);
    await ui.sidebar.getByRole("button", { name: /^Redo/ }).click();
    await eventually(vault.picture).toEqual(written);
    await ui.sidebar.getByLabel("Show", { exact: true }).selectOption("failed");
    await ui.sees("No task matches");
  });

  test("the status calls no model unasked, counts the notes and fixes what needs attention", async () => {
    const twin = nodeText({ nodeType: "Theory", nodeState: "Draft" });
    const ui = await openSidebar({
      files: {
        "Ebb.md": nodeText(),
        "Tides.md": twin,
        "Tides 1.md": twin,
        "Plain.md": "",
        [`${PLUGIN_DIR}/data/damaged/queue_state.json`]: "{",
      },
    });
    await ui.showTab("Status");
    await ui.sees("3 of 4 notes typed");
    await ui.sees("Not used yet");
    expect(
      await ui.sidebar.getByRole("row", { name: "Theory" }).getByRole("cell").allTextContents(),
    ).toEqual(["", "0", "2", "0"]);
    await ui.sees("Damaged files");
    for (const fold of await ui.sidebar.locator(".razor-fold").all()) await fold.click();
    await ui.sees("data/damaged/queue_state.json");
    await ui.expectAccessible();

    await ui.button("New id: Tides 1.md").click();
    await eventually(() => ui.vault.read("Tides 1.md")).not.toBe(twin);
    await ui.button("Write: Ebb.md").click();
    await ui.page.getByRole("dialog").getByText("Goes to test-model").waitFor();
    expect(ui.server.requests).toEqual([]);
    await ui.page.getByRole("button", { name: "Start" }).click();
    await ui.sidebar.getByText("Stubs without a body").waitFor({ state: "detached" });
    await ui.sees("Working");

    ui.server.script(UNAUTHORISED);
    await ui.sidebar.getByRole("button", { name: /^Test/ }).press("Enter");
    await ui.sees("needs an API key");
  });

  test("the status says that a rule's folder is gone", async () => {
    const { page, sees, showTab, screenshot } = await openSidebar({
      files: { "Diary/Day.md": "" },
    });
    await page.evaluate(async () => {
      const { app, plugin } = window.host;
      const exclusions = { folders: ["Diary"], tags: [], properties: [] };
      await plugin.workbench.razor.settings.update((all) => ({ ...all, exclusions }));
      await app.vault.adapter.rmdir("Diary", true);
    });
    await showTab("Status");
    await sees(/Diary.*nothing is sent/);
    await sees("Nothing is being sent");
    expect(await page.getByText("Nothing needs attention").count()).toBe(0);
    await screenshot("status-rule-gone");
  });

  test("the status accepts what has left a pattern, and gives the cost of a test", async () => {
    const { page, sidebar, sees, button, showTab, screenshot } = await openSidebar({
      files: {
        ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["/secret/"] }),
        "Day secret.md": "Monday.",
      },
    });
    await page.evaluate(async () => {
      const { app, plugin } = window.host;
      await plugin.workbench.razor.rules.fault();
      await app.vault.rename(app.vault.getFileByPath("Day secret.md"), "Day.md");
    });
    await showTab("Status");
    await sees(/no longer covers what is now Day.md/);
    await sees("Nothing is being sent");
    await screenshot("status-pattern-left");
    await button("Accept the change").click();
    await sees("Nothing needs attention");
    await sidebar.getByRole("button", { name: /^Test/ }).click();
    await sees(/Answered in \d+ ms · [\d,]+ tokens, free/);
    await screenshot("status-tested");
  });
});
