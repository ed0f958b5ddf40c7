import { Editing } from "../../../src/features/authoring/editing";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { nodeHost } from "../../support/node-host";
import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";

/** The core with a remote profile, whose requests are carried to the loopback server. */
export async function withRemoteModel(files, rules = {}, profileChanges = {}) {
  const vault = tempVault(files);
  const server = await testServer();
  const { http } = nodeHost(vault);
  const toServer = (url: string) => server.origin + new URL(url).pathname;
  const profile = server.profile("openai", {
    baseUrl: "https://models.invalid/v1",
    capabilities: ["chat", "embeddings"],
    ...profileChanges,
  });
  const open = () =>
    openRazor(vault, {
      forcedProfile: () => profile,
      host: { http: (request) => http({ ...request, url: toServer(request.url) }) },
    });
  const razor = await open();
  /** As another process would. */
  const setRules = async (changes) =>
    (await open()).settings.update((settings) => ({ ...settings, ...changes }));
  await razor.settings.update((settings) => ({ ...settings, ...rules }));
  const start = async (job) => razor.log.settle(await razor.jobs.start(await job));
  return {
    ...{ vault, server, razor, start, setRules, profile },
    revise: (path, options = {}) =>
      start(razor.get(Editing).revise(path, { instruction: "Improve", ...options })),
    async embedAll() {
      razor.embeddings.useForThisRun({ profile, modelName: "small" });
      await razor.get(DuplicateFinder).scan();
    },
    sent: () =>
      JSON.stringify([...server.requests, ...server.embeddingRequests].map(({ body }) => body)),
  };
}

export const excluding = (...folders: string[]) => ({ exclusions: { folders } });
