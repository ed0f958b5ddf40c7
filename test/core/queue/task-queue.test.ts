import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../../../src/core/ports/limits";
import { contentRequest } from "../../../src/features/authoring/content-task";
import { stateRequest } from "../../../src/features/authoring/state-task";
import { manualClock } from "../../support/manual-clock";
import { openRazor } from "../../support/open-razor";
import { nodeText, PLUGIN_DIR } from "../../support/temp-vault";
import { problem } from "../ports/temp-folder";
import { draft, GROUP, pathOf, setUp, statusesOf, stub } from "./harness";

const QUEUE_FILE = "data/queue_state.json";
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

describe("order", () => {
  test("is by priority, then first in, first out", async () => {
    const { razor, queue, asked } = await setUp({}, { concurrency: 1 });
    await queue.pauseAll();
    await queue.submit([stub("Low")], { priority: "low" });
    await queue.submit([stub("First"), stub("Second")]);
    await queue.submit([stub("High")], { priority: "high" });
    expect(asked()).toEqual([]);
    await razor.log.settle(await queue.resumeAll());
    expect(asked()).toEqual(["High", "First", "Second", "Low"]);
  });

  test("can be changed, and the change survives a restart", async () => {
    const { queue, asked, restart } = await setUp({}, { concurrency: 1 });
    await queue.pauseAll();
    const [a, b, c, d] = await queue.submit(["A", "B", "C", "D"].map(stub));
    await queue.move(d.taskId, b.taskId);
    await queue.move(a.taskId, null);
    await queue.setPriority([c.taskId], "high");
    const next = await restart();
    await next.log.settle(await next.queue.resumeAll());
    expect(asked()).toEqual(["C", "D", "B", "A"]);
  });
});

describe("concurrency", () => {
  test("at most maxConcurrency tasks run, and a freed slot is filled", async () => {
    const { razor, queue, server } = await setUp();
    await queue.setMaxConcurrency(2);
    const holds = [server.hold(), server.hold(), server.hold()];
    const running = () => queue.view().tasks.filter((task) => task.status === "Running").length;
    let most = 0;
    queue.subscribe(() => (most = Math.max(most, running())));
    const tasks = await queue.submit(["A", "B", "C", "D", "E"].map(stub));
    await holds[1].arrived;
    holds[0].release();
    await holds[2].arrived;
    for (const hold of holds) hold.release();
    expect(statusesOf(await razor.log.settle(tasks))).toEqual(Array(5).fill("Completed"));
    expect(most).toBe(2);
  });

  test("two tasks with one target never run together", async () => {
    const { razor, queue, server, vault } = await setUp({ "A.md": nodeText({ nodeId: "a" }) });
    const note = await razor.catalog.openAt("A.md");
    const promotion = stateRequest(
      { ...note, node: { ...note.node, nodeState: "Draft" } },
      "Evergreen",
    );
    const hold = server.hold();
    const tasks = await queue.submit([contentRequest("A", { nodeId: "a" }), promotion]);
    await hold.arrived;
    expect(statusesOf(queue.view().tasks)).toEqual(["Running", "Waiting"]);
    hold.release();
    expect(statusesOf(await razor.log.settle(tasks))).toEqual(["Completed", "Completed"]);
    expect(vault.read("A.md")).toContain("nodeState: Evergreen");
  });

  test("of two tasks racing for one file, the second overwrites nothing", async () => {
    const { run, vault } = await setUp();
    const tasks = await run(stub("Heat"), stub("HEAT"));
    expect(statusesOf(tasks).sort()).toEqual(["Completed", "Failed"]);
    const winner = tasks.find((task) => task.status === "Completed");
    expect(vault.read(pathOf(winner.label))).toContain(winner.targetId);
  });

  test("another process is refused while one works, and let in when it is idle", async () => {
    const { razor, queue, server, vault } = await setUp();
    const hold = server.hold();
    const tasks = await queue.submit([stub("A")]);
    await hold.arrived;
    const other = await openRazor(vault, { server, patienceMs: 0 });
    expect(statusesOf(other.queue.view().tasks)).toEqual(["Running"]);
    await expect(other.queue.submit([stub("B")])).rejects.toMatchObject(problem("vault-busy"));
    hold.release();
    await razor.log.settle(tasks);
    await eventually(() => expect(vault.stored("data/claims")).toEqual({}));
    const [task] = await other.log.settle(await other.queue.submit([stub("B")]));
    expect(task.status).toBe("Completed");
  });

  test("a process whose claim was taken over writes no note", async () => {
    const { razor, queue, server, vault } = await setUp();
    const hold = server.hold();
    const tasks = await queue.submit([stub("A")]);
    await hold.arrived;
    vault.remove(`${PLUGIN_DIR}/data/claims`);
    hold.release();
    expect(await razor.log.settle(tasks)).toMatchObject([{ reason: { code: "claim-lost" } }]);
    expect(vault.picture()).toEqual({});
  });
});

describe("the user's controls", () => {
  test("an identical waiting payload is not queued twice", async () => {
    const { queue } = await setUp();
    await queue.pauseAll();
    const [first] = await queue.submit([stub("A")]);
    expect(await queue.submit([stub("A"), stub("A")], GROUP)).toEqual([first]);
    expect(queue.view()).toMatchObject({ tasks: [first], groups: [] });
  });

  test("a task paused singly stays paused while the rest run", async () => {
    const { razor, queue, asked } = await setUp();
    await queue.pauseAll();
    const tasks = await queue.submit([stub("A"), stub("B")]);
    await queue.pause([tasks[0].taskId]);
    await queue.resumeAll();
    expect(statusesOf(await razor.log.settle(tasks))).toEqual(["Paused", "Completed"]);
    expect(asked()).toEqual(["B"]);
  });

  test("a task paused during its call writes nothing, and its reply is not paid for again", async () => {
    const { razor, queue, server, vault, restart } = await setUp();
    const hold = server.hold();
    const tasks = await queue.submit([stub("A")]);
    await hold.arrived;
    await queue.pause([tasks[0].taskId]);
    hold.release();
    expect(statusesOf(await razor.log.settle(tasks))).toEqual(["Paused"]);
    expect(vault.picture()).toEqual({});

    const next = await restart();
    await next.queue.resume([tasks[0].taskId]);
    expect(statusesOf(await next.log.settle(tasks))).toEqual(["Completed"]);
    expect(server.requests).toHaveLength(1);
  });

  test("cancelling stops running and waiting tasks alike", async () => {
    const { razor, queue, server, vault } = await setUp({}, { concurrency: 1 });
    const hold = server.hold();
    const tasks = await queue.submit([draft("A"), draft("B")], GROUP);
    await hold.arrived;
    await queue.cancel(tasks.map((task) => task.taskId));
    const cancelled = { status: "Failed", reason: { code: "cancelled" } };
    expect(await razor.log.settle(tasks)).toMatchObject([cancelled, cancelled]);
    expect(queue.view()).toMatchObject({ tasks: [], groups: [] });
    expect(server.requests).toHaveLength(1);
    expect(vault.picture()).toEqual({});
  });

  test("a failed task stops no other in its group, and a retry completes its chain", async () => {
    const { razor, queue, server, run } = await setUp({}, { concurrency: 1 });
    server.script({ status: 401, body: { error: { message: "No." } } });
    const tasks = await run(draft("A"), draft("B"));
    expect(statusesOf(tasks)).toEqual(["Failed", "Completed", "Completed"]);
    await queue.resume([tasks[0].taskId]);
    expect(statusesOf(await razor.log.settle(tasks))).toEqual(Array(4).fill("Completed"));
    expect(queue.view()).toMatchObject({ tasks: [], groups: [] });
  });

  test("a batch past the limit is refused whole", async () => {
    const { queue } = await setUp();
    const requests = Array(LIMITS.queuedTasks + 1).fill(stub("A"));
    await expect(queue.submit(requests)).rejects.toMatchObject(problem("queue-full"));
    expect(queue.view().tasks).toEqual([]);
  });
});

describe("a server's faults", () => {
  async function failingWith(reply) {
    const clock = manualClock();
    const rig = await setUp({}, { host: { clock } });
    rig.server.handle(() => reply);
    const tasks = await rig.queue.submit([stub("A")]);
    const nextWait = () =>
      eventually(() => {
        const waitMs = Date.parse(rig.queue.view().tasks[0].notBefore) - clock.now();
        expect(waitMs).toBeGreaterThan(0);
        return waitMs;
      });
    return { ...rig, clock, tasks, nextWait };
  }

  test("a rate limit is waited out for as long as the server asks", async () => {
    const limited = { status: 429, headers: { "retry-after": "20" }, body: { error: {} } };
    const { razor, queue, server, clock, tasks, nextWait } = await failingWith(limited);
    expect(await nextWait()).toBe(20_000);
    server.handle(undefined);
    clock.advance(19_999);
    await queue.recover();
    expect(statusesOf(queue.view().tasks)).toEqual(["Waiting"]);
    await eventually(() => {
      clock.advance(1);
      expect(server.requests).toHaveLength(2);
    });
    expect(await razor.log.settle(tasks)).toMatchObject([{ status: "Completed", attempts: 2 }]);
  });

  test("server errors back off, doubling, and then fail by name", async () => {
    const { razor, queue, clock, tasks, nextWait } = await failingWith({ status: 503, body: "" });
    for (const expected of [1_000, 2_000, 4_000]) {
      expect(await nextWait()).toBe(expected);
      await queue.recover();
      clock.advance(expected);
      await queue.recover();
    }
    expect(await razor.log.settle(tasks)).toMatchObject([
      { status: "Failed", reason: { code: "server-error", status: 503 } },
    ]);
  });

  test("exhausted credit pauses the queue with no retry, and undo still works", async () => {
    const { razor, queue, server, run, vault } = await setUp({}, { concurrency: 1 });
    server.script({}, { status: 429, body: { error: { code: "insufficient_quota" } } });
    const tasks = await run(stub("A"), stub("B"), stub("C"));
    expect(statusesOf(tasks)).toEqual(["Completed", "Paused", "Waiting"]);
    expect(queue.view().pause).toMatchObject({ code: "credit-exhausted" });
    await razor.log.settle(await razor.undo.last());
    expect(vault.picture()).toEqual({});
    expect(server.requests).toHaveLength(2);
  });
});

describe("the queue's file", () => {
  test("does not grow with history", async () => {
    const { razor, run, vault } = await setUp();
    const stored = async () => {
      await razor.queue.recover();
      return vault.stored(QUEUE_FILE);
    };
    const empty = await stored();
    await run(...["A", "B", "C"].map(draft));
    expect(await stored()).toEqual(empty);
    expect(vault.stored("data/journals")).toEqual({});
  });

  test("keeps a chain intact across a restart, where it waits for the user", async () => {
    const { queue, server, vault, restart } = await setUp();
    const hold = server.hold();
    const tasks = await queue.submit([draft("A")], GROUP);
    await hold.arrived;
    const next = await restart();
    await next.log.settle(await next.queue.submit([stub("Other")]));
    expect(await next.log.settle(tasks)).toMatchObject([{ reason: { code: "interrupted" } }]);
    expect(server.requests).toHaveLength(2);

    await next.queue.resumeAll();
    expect(statusesOf(await next.log.settle(tasks))).toEqual(["Completed", "Completed"]);
    expect(vault.read(pathOf("A"))).toContain("nodeState: Draft");
  });

  test("when damaged is reported and kept; when newer, never written", async () => {
    const { queue, vault } = await setUp();
    vault.write(`${PLUGIN_DIR}/${QUEUE_FILE}`, "{ torn");
    await expect(queue.submit([stub("A")])).rejects.toMatchObject(problem("damaged-file"));
    expect(Object.values(vault.stored())).toEqual(["{ torn"]);

    const newer = JSON.stringify({ format: "cognitive-razor/queue", formatVersion: 99 });
    vault.write(`${PLUGIN_DIR}/${QUEUE_FILE}`, newer);
    await expect(queue.submit([stub("A")])).rejects.toMatchObject(problem("newer-format"));
    expect(vault.stored(QUEUE_FILE)).toEqual({ [QUEUE_FILE]: newer });
  });
});
