import { Forge } from "../../../src/features/forge/forge";
import { setUp as setUpQueue } from "../../core/queue/harness";

export const SAVED = "Concepts/Workflows/Summarise.md";

/** `play` answers every call, except where `changes` has something to lay over a reply of that kind. */
export const amended = (play, changes) => (request) => ({
  value: { ...play(request).value, ...changes[request.schemaName]?.(request) },
});

/** `profile` is laid over the test server's, at each call. */
export async function setUp(handler, files = {}, profile = {}) {
  const opened = { server: null };
  const core = await setUpQueue(
    { "Tides.md": "The Moon raises tides.\r\n", ...files },
    { forcedProfile: () => opened.server && { ...opened.server.profile(), ...profile } },
  );
  opened.server = core.server;
  core.server.handle(handler);
  const forge = core.razor.get(Forge);
  return {
    ...core,
    forge,
    async design(job = "Summarise each note", options = {}) {
      await core.start(forge.design(job, { samples: ["Tides.md"], ...options }));
      return forge.stateAfter();
    },
    /** Why a run ends on each of these notes. */
    async reasonsFor(named, paths: string[]) {
      const reasons: string[] = [];
      for (const path of paths) {
        const [task] = await core.start(await forge.run(named, [path]));
        if (task.status === "Paused") await core.razor.reviews.accept(task.taskId);
        const [{ reason }] = await core.razor.log.settle([task]);
        reasons.push(reason?.code ?? (await forge.reportOf(task.taskId)).reason);
      }
      return reasons;
    },
    prompts: (kind: string): string[] =>
      core.server.requests.flatMap(({ schemaName, prompt }) => (schemaName === kind ? prompt : [])),
    change: (settings: object) => core.razor.settings.update((all) => ({ ...all, ...settings })),
  };
}

/** The text of a prompt's block. */
export const blockIn = (prompt: string, label: string): string | undefined =>
  prompt.split(`label="${label}">\n`)[1]?.split("\n</data-")[0];
