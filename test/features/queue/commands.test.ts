import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

test("a paused queue takes work, which can be reordered, cancelled and run", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const cli = (...args) => runCli(vault, [...args, "--json"], { server });
  await cli("queue", "pause");
  const queued = await cli("create", "a", "b", "c", "--stub", "--yes");
  expect(queued).toMatchObject({ code: 1, stderr: expect.stringContaining("queue run") });
  const [a, b, c] = queued.json.tasks.map((task) => task.taskId);

  await cli("queue", "priority", "HIGH", c);
  expect((await cli("queue", "cancel", a)).json.tasks).toMatchObject([
    { taskId: c },
    { taskId: b },
  ]);
  expect(server.requests).toEqual([]);

  const ran = await cli("queue", "run", c);
  expect(ran.json.notes).toMatchObject([{ nodeState: "Stub" }]);
  expect((await cli("queue", "cancel", "--yes")).json.tasks).toEqual([]);
  expect(server.requests).toHaveLength(2);
});

test("`queue run` exits 0 for what it resumed, though a task of the same group was cancelled", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const cli = (...args) => runCli(vault, [...args, "--json"], { server });
  await cli("queue", "pause");
  const { tasks } = (await cli("create", "a", "b", "--stub", "--yes")).json;
  await cli("queue", "cancel", tasks[0].taskId);
  expect(await cli("queue", "run")).toMatchObject({ code: 0 });
});
