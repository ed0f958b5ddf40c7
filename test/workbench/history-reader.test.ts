import { expect, test } from "vitest";
import { HistoryReader } from "../../src/workbench/sidebar/history-reader";

const task = (number: number, fields = {}) => ({
  taskId: `task-${String(number).padStart(4, "0")}`,
  parentTaskId: null,
  label: `Note ${number}`,
  ...fields,
});

function historyOf(count: number) {
  const log = {
    reads: 0,
    async *finished() {
      for (let number = count; number > 0; number--, log.reads++) yield task(number);
    },
  };
  return { log, reader: new HistoryReader(log) };
}

const { signal } = new AbortController();

test("it reads only as far as a page needs, and nothing twice", async () => {
  const { log, reader } = historyOf(1_000);
  expect(await reader.page(() => true, 10, signal)).toMatchObject({
    hasOlder: true,
    items: { length: 10 },
  });
  await reader.page(() => true, 20, signal);
  expect(log.reads).toBe(20);

  const oldest = await reader.page(({ label }) => label === "Note 1", 10, signal);
  expect(oldest).toMatchObject({ hasOlder: false, items: [{ id: "task-0001" }] });
  expect(log.reads).toBe(1_000);
});

test("an abandoned search stops reading", async () => {
  const { log, reader } = historyOf(1_000);
  const search = new AbortController();
  await reader.page(
    ({ label }) => (label === "Note 995" && search.abort(), false),
    10,
    search.signal,
  );
  expect(log.reads).toBe(5);
});

test("what finishes later goes first, with its group, and outweighs the stored record", async () => {
  const { reader } = historyOf(1);
  reader.learn(task(1, { status: "Reverted" }));
  reader.learn(task(2, { parentTaskId: "group" }));
  reader.learn(task(3, { parentTaskId: "group" }));
  expect((await reader.page(() => true, 10, signal)).items).toMatchObject([
    { id: "group", tasks: [{ label: "Note 3" }, { label: "Note 2" }] },
    { id: "task-0001", tasks: [{ status: "Reverted" }] },
  ]);
});
