import { Argument } from "commander";
import { PRESETS, type PresetId } from "../../../core/models/presets";
import { localityOf, serverOf, type ProviderProfile } from "../../../core/models/profile";
import type { CommandTools, Report } from "../../../core/commands/command";
import { oneOf, UsageError } from "../options";
import { keyVariableOf, withFlags } from "../profiles";
import type { Session } from "../session";

const PRESET_IDS = Object.keys(PRESETS) as PresetId[];

export function addProviderCommands({ program, words, action }: CommandTools): void {
  const { help } = words;
  const provider = program.command("provider").description(help.providers);
  const define = provider.command.bind(provider);

  define("list", { isDefault: true }).description(help.providerList).action(action(list));
  define("add")
    .description(help.providerAdd)
    .addArgument(
      new Argument("<preset>", PRESET_IDS.join(", ")).argParser(oneOf(words, PRESET_IDS)),
    )
    .option("--id <id>", help.providerId)
    .action(action(add));
  define("remove <id>")
    .description(help.providerRemove)
    .action(
      action(async (session, id: string) => {
        await session.razor.providers.remove(id);
        return list(session);
      }),
    );
  define("local <id>")
    .description(help.providerLocal)
    .action(
      action(async (session, id: string) => {
        await session.razor.providers.stateLocal(id);
        return list(session);
      }),
    );
  define("use [id]")
    .description(help.providerUse)
    .option("--task <type>", help.providerTask)
    .action(action(use));
  define("test [id]")
    .description(help.providerTest)
    .action(
      action(async (session, id?: string) => {
        const profile = profileNamed(session, id);
        const report = await session.razor.providers.test(profile, new AbortController().signal);
        return { json: report, lines: [words.connected(profile.modelName, report.durationMs)] };
      }),
    );
  define("models [id]")
    .description(help.providerModels)
    .action(
      action(async (session, id?: string) => {
        const profile = profileNamed(session, id);
        const models = await session.razor.providers.listModels(
          profile,
          new AbortController().signal,
        );
        return { json: { models }, lines: models };
      }),
    );
}

const profileNamed = ({ razor }: Session, id: string | undefined): ProviderProfile =>
  id === undefined ? razor.providers.profileFor() : razor.providers.get(id);

function list({ razor, words }: Session): Report {
  const { profiles, choices } = razor.providers;
  return {
    json: {
      profiles,
      localities: Object.fromEntries(profiles.map((one) => [one.providerId, localityOf(one)])),
      ...choices,
      presets: PRESET_IDS,
    },
    lines: [
      ...profiles.map((one) =>
        [one.providerId, one.modelName, one.baseUrl, words.localities[localityOf(one)]].join("  "),
      ),
      words.inUse(choices.providerId ?? words.builtInName),
      ...Object.entries(choices.taskProviders).map(
        ([taskType, id]) => `  ${words.task({ taskType })}: ${id}`,
      ),
      words.presets(PRESET_IDS),
    ],
  };
}

async function add(
  session: Session,
  preset: PresetId,
  { id = preset }: { id?: string },
): Promise<Report> {
  const { razor, options, words } = session;
  const { profile: defaults, needsKey } = PRESETS[preset];
  const earlier = razor.providers.profiles.find((profile) => profile.providerId === id);
  const secretName = earlier?.secretName ?? null;
  const profile = { ...withFlags(defaults, options, words), providerId: id, secretName };
  const isSameModel =
    earlier?.modelName === profile.modelName && serverOf(earlier) === serverOf(profile);
  await razor.providers.save(isSameModel ? { ...profile, prices: earlier.prices } : profile);
  const report = list(session);
  return needsKey
    ? { ...report, lines: [...report.lines, words.keyFrom(keyVariableOf(profile))] }
    : report;
}

async function use(
  session: Session,
  id: string | undefined,
  { task }: { task?: string },
): Promise<Report> {
  const { razor, words } = session;
  const taskType = razor.modelTaskTypes.find((type) => type.toLowerCase() === task?.toLowerCase());
  if (task !== undefined && !taskType)
    throw new UsageError(words.usage.oneOf(razor.modelTaskTypes));
  await razor.providers.choose(id ?? null, taskType);
  return list(session);
}
