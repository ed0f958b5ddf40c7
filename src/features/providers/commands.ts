import * as z from "zod";
import type { Report } from "../../core/commands/command";
import { oneOf, readField, textField } from "../../core/commands/fields";
import { keyVariableOf, withFlags } from "../../core/commands/run-profiles";
import type { Session } from "../../core/commands/session";
import type { Razor } from "../../core/engine/razor";
import { PRESETS, type PresetId } from "../../core/models/presets";
import { localityOf, serverOf, type ProviderProfile } from "../../core/models/profile";
import { commandsWith } from "../../workbench/command-table";
import { providerWords } from "./words";

const PRESET_IDS = Object.keys(PRESETS) as PresetId[];

const command = commandsWith(providerWords);

export const providerCommands = [
  command("provider", { defaultsTo: "list", hasNoPreview: true }),
  command("provider list", {
    worksInInnerVault: true,
    run: (_, session) => listProviders(session),
  }),
  command("provider add", {
    input: { preset: oneOf(PRESET_IDS), id: textField("id").optional() },
    args: ["preset"],
    run: ({ preset, id = preset }, session) => addProvider(session, preset, id),
    actions: {
      "open-guide": { on: "palette", icon: "compass", run: ({ shell }) => shell.openGuide() },
    },
  }),
  command("provider remove", {
    input: { id: z.string() },
    args: ["id"],
    worksInInnerVault: true,
    run: ({ id }, session) => session.razor.providers.remove(id).then(() => listProviders(session)),
  }),
  command("provider local", {
    input: { id: z.string() },
    args: ["id"],
    run: ({ id }, session) =>
      session.razor.providers.stateLocal(id).then(() => listProviders(session)),
  }),
  command("provider use", {
    input: { id: z.string().optional(), task: textField("type").optional() },
    args: ["id"],
    async run({ id = null, task }, session) {
      const { razor, words } = session;
      const taskType =
        task === undefined ? task : readField(oneOf(razor.modelTaskTypes), task, words, "--task");
      await razor.providers.choose(id, taskType);
      return listProviders(session);
    },
  }),
  command("provider test", {
    input: { id: z.string().optional() },
    args: ["id"],
    async run({ id }, { razor, words }) {
      const profile = profileNamed(razor, id);
      const report = await razor.providers.test(profile, new AbortController().signal);
      const line = providerWords(words).connected(profile.modelName, report.durationMs);
      const { budget } = words;
      return { json: report, lines: [line, budget.testCost(budget.cost(report.cost))] };
    },
  }),
  command("provider models", {
    input: { id: z.string().optional() },
    args: ["id"],
    async run({ id }, { razor }) {
      const profile = profileNamed(razor, id);
      const models = await razor.providers.listModels(profile, new AbortController().signal);
      return { json: { models }, lines: models };
    },
  }),
];

const profileNamed = ({ providers }: Razor, id?: string): ProviderProfile =>
  id === undefined ? providers.profileFor() : providers.get(id);

function listProviders({ razor, words }: Session): Report {
  const { profiles, choices } = razor.providers;
  const say = providerWords(words);
  return {
    json: {
      profiles,
      localities: Object.fromEntries(profiles.map((one) => [one.providerId, localityOf(one)])),
      ...choices,
      presets: PRESET_IDS,
    },
    lines: [
      ...profiles.map((one) =>
        [one.providerId, one.modelName, one.baseUrl, say.localities[localityOf(one)]].join("  "),
      ),
      say.inUse(choices.providerId ?? say.builtInName),
      ...Object.entries(choices.taskProviders).map(
        ([taskType, id]) => `  ${words.task({ taskType })}: ${id}`,
      ),
      say.presets(PRESET_IDS),
    ],
  };
}

async function addProvider(session: Session, preset: PresetId, id: string): Promise<Report> {
  const { razor, options, words } = session;
  const { profile: defaults, needsKey } = PRESETS[preset];
  const earlier = razor.providers.profiles.find((profile) => profile.providerId === id);
  const secretName = earlier?.secretName ?? null;
  const profile = { ...withFlags(defaults, options, words), providerId: id, secretName };
  const isSameModel =
    earlier?.modelName === profile.modelName && serverOf(earlier) === serverOf(profile);
  await razor.providers.save(isSameModel ? { ...profile, prices: earlier.prices } : profile);
  const { json, lines } = listProviders(session);
  const keyLine = providerWords(words).keyFrom(keyVariableOf(profile));
  return { json, lines: needsKey ? [...lines, keyLine] : lines };
}
