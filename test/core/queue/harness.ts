import { metadataRequest } from "../../../src/features/authoring/metadata-task";
import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";

export const pathOf = (name: string) => `Concepts/Entities/${name}.md`;

/** Asks for a new Entity: one task for a Stub, or two for a Draft. */
export const draft = (name: string) => metadataRequest({ name, nodeType: "Entity" });
export const stub = (name: string) => metadataRequest({ name, nodeType: "Entity", stubOnly: true });

export const GROUP = { group: { label: "Test", constraints: {} } };

export const statusesOf = (tasks) => tasks.map((task) => task.status);

/** The core on a new vault, with a model server. `restart` closes it and opens another. */
export async function setUp(files = {}, options = {}) {
  const vault = tempVault(files);
  const server = await testServer();
  const razor = await openRazor(vault, { server, ...options });
  return {
    vault,
    server,
    razor,
    queue: razor.queue,
    /** Queues one group, and gives all its tasks once they are done or need the user. */
    run: async (...requests) => razor.log.settle(await razor.queue.submit(requests, GROUP)),
    /** The same for a job. */
    start: async (job) => razor.log.settle(await razor.jobs.start(job)),
    /** The concepts that the server was asked about, in order. */
    asked: () =>
      server.requests.map(({ messages }) => /"concept">\n(.*)/.exec(messages.at(-1).content)?.[1]),
    async restart(changes = {}) {
      await razor.close();
      return openRazor(vault, { server, ...options, ...changes });
    },
  };
}
