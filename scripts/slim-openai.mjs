// The OpenAI client builds every one of its resources, so a bundler can drop none of them. This build
// plugin empties those that we never call, which takes a tenth off main.js.
const UNUSED = [
  ...["Admin", "Audio", "Batches", "Beta", "Containers", "Conversations", "Evals", "Files"],
  ...["FineTuning", "Graders", "Images", "Moderations", "Realtime", "Skills", "Uploads"],
  ...["Responses", "VectorStores", "Videos", "Webhooks"],
];

const STREAMING_HELPER = /openai[\\/]lib[\\/](ChatCompletion\w+)\.mjs$/;

const stemOf = (name) => name.replace(/\B[A-Z]/g, "-$&").toLowerCase();

export const slimOpenAi = {
  name: "slim-openai",
  setup(build) {
    build.onLoad({ filter: STREAMING_HELPER }, ({ path }) => ({
      contents: `export class ${STREAMING_HELPER.exec(path)[1]} {}`,
    }));
    for (const name of UNUSED) {
      const stem = stemOf(name);
      const filter = new RegExp(`openai[\\\\/]resources[\\\\/](?:${stem}[\\\\/])?${stem}\\.mjs$`);
      build.onLoad({ filter }, () => ({ contents: `export class ${name} {}` }));
    }
  },
};
