import { test } from "vitest";
import { hasBrowser, startPlugin } from "../support/plugin";
import { expectKept, shapeOf } from "./kept";
import { frozenVault, versions } from "./releases";

test.runIf(hasBrowser)("every command id and the plugin API are kept", async () => {
  const { page } = await startPlugin({
    vault: frozenVault(process.env.RAZOR_FREEZE ?? versions[0]).vault,
  });
  await page.waitForFunction(() =>
    window.host.app.commands.has("cognitive-razor:workflow-summary"),
  );
  const { ids, answers } = await page.evaluate(async () => {
    const { app, plugin } = window.host;
    const api = await plugin.api;
    const [a, b] = await api.recentTasks(2);
    const exported = await api.export(a);
    const answers = {
      version: api.version,
      estimate: await api.estimate({ command: "generate", note: "Heron.md" }),
      explain: await api.explain(a),
      export: exported,
      checkExport: await api.checkExport(exported.path),
      compare: await api.compare(a, b),
      spending: await api.spending(),
    };
    return { ids: [...app.commands.keys(), ...app.cliHandlers.keys()], answers };
  });
  expectKept("plugin", [...ids, ...shapeOf(answers, "api")]);
});
