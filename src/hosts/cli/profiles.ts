import type { EmbeddingModel } from "../../core/providers/embeddings";
import type { Providers } from "../../core/providers/providers";
import type { Settings } from "../../core/settings/settings";
import type { CliWords } from "../../i18n/cli-words";
import { parseAddress, withoutKeys } from "../../core/models/address";
import { PRESETS, profileForAddress, vendorKeyVariable } from "../../core/models/presets";
import {
  serverOf,
  statementOf,
  withLocality,
  type ProviderProfile,
} from "../../core/models/profile";
import { ProblemError } from "../../core/ports/problem";
import type { Caller } from "./caller";
import { EMBEDDED_CONTEXT_TOKENS } from "./embedded/engine";
import { DEFAULT_EMBEDDED_MODEL } from "./embedded/weights";
import { UsageError, type GlobalOptions } from "./options";

const ONE_DAY_SECONDS = 86_400;

export const builtInProfile = (model: string | null): ProviderProfile => ({
  providerId: "built-in",
  apiType: "embedded",
  baseUrl: "",
  modelName: model ?? DEFAULT_EMBEDDED_MODEL.name,
  capabilities: ["chat"],
  contextTokens: EMBEDDED_CONTEXT_TOKENS,
  maxConcurrency: 1,
  requestsPerMinute: null,
  // The first call includes the download. The user can see progress, and can interrupt.
  timeoutSeconds: ONE_DAY_SECONDS,
  secretName: null,
});

/** A profile as changed by `--base-url`, `--model`, `--api`, `--local` and `--context-tokens`. */
export function withFlags(
  profile: ProviderProfile,
  options: GlobalOptions,
  words: CliWords,
): ProviderProfile {
  const { prices, ...rest } = profile;
  const {
    baseUrl = profile.baseUrl,
    model: modelName = profile.modelName,
    api: apiType = profile.apiType,
    contextTokens = profile.contextTokens,
  } = options;
  if (baseUrl === "") throw new UsageError(words.usage.needsAddress);
  if (modelName === "") throw new UsageError(words.usage.needsModel);
  const samePrices = prices && modelName === profile.modelName;
  const changed = {
    ...rest,
    ...(samePrices && { prices }),
    baseUrl,
    modelName,
    apiType,
    contextTokens,
  };
  return options.local && statementOf(changed) !== "remote"
    ? withLocality(changed, "local")
    : changed;
}

/** The profile that the flags name for this run, if they name one. */
export function profileFromFlags(
  options: GlobalOptions,
  settings: Settings,
  words: CliWords,
): ProviderProfile | null {
  const { provider, api, model } = options;
  if (provider !== undefined) {
    const saved = settings.profiles.find((profile) => profile.providerId === provider);
    if (!saved)
      throw new ProblemError({ code: "provider-not-found", provider: withoutKeys(provider) });
    return withFlags(saved, options, words);
  }
  const baseUrl = options.baseUrl ?? (api && PRESETS[api].profile.baseUrl);
  if (baseUrl === undefined) return model === undefined ? null : builtInProfile(model);
  const profile = profileForAddress({ baseUrl, modelName: model ?? "", apiType: api });
  return withFlags(profile, options, words);
}

const namesChatServer = ({ baseUrl, api, provider }: GlobalOptions): boolean =>
  (baseUrl ?? api ?? provider) !== undefined;

export const statesEmbeddingsOnly = (options: GlobalOptions): boolean =>
  !namesChatServer(options) && options.embeddingUrl !== undefined;

/** Whether `--local` speaks of this device's own provider, since the flags name no server. */
export const statesChosenLocal = (options: GlobalOptions): boolean =>
  options.local === true && !namesChatServer(options) && options.embeddingUrl === undefined;

const RUN_EMBEDDINGS = "embeddings";

/** The embedding model that `--embedding-url` and `--embedding-model` name, if any. */
export function embeddingModelFromFlags(
  options: GlobalOptions,
  words: CliWords,
): EmbeddingModel | null {
  const { embeddingUrl: baseUrl, embeddingModel: modelName = "" } = options;
  if (baseUrl === undefined && modelName !== "")
    throw new UsageError(words.duplicates.needsEmbeddingUrl);
  if (baseUrl === undefined) return null;
  const named = profileForAddress({ baseUrl, modelName });
  // One `--local` speaks of one server.
  const isRunsServer =
    !namesChatServer(options) || serverOf({ baseUrl: options.baseUrl ?? "" }) === serverOf(named);
  const isStated = options.embeddingLocal ?? (options.local && isRunsServer);
  const profile = isStated ? withLocality(named, "local") : named;
  return {
    profile: { ...profile, providerId: RUN_EMBEDDINGS, capabilities: ["embeddings"] },
    modelName,
  };
}

/** A letter that no shell takes in a name is spelt as its code point, so that two ids stay apart. */
export const keyVariableOf = ({ providerId }: ProviderProfile): string =>
  `RAZOR_KEY_${providerId}`
    .replace(/\P{ASCII}/gu, (letter) => `U${(letter.codePointAt(0) ?? 0).toString(16)}`)
    .replace(/\W/g, "_")
    .toUpperCase();

/**
 * One server never sees another's key: a saved profile's own goes to its saved address, and
 * `RAZOR_API_KEY` to the run's main profile alone.
 */
export function keyFromEnvironment(
  profile: ProviderProfile,
  providers: Providers,
  env: Caller["env"],
): string | null {
  const isSame = ({ providerId, baseUrl }: ProviderProfile): boolean =>
    providerId === profile.providerId && baseUrl === profile.baseUrl;
  const main = providers.profileFor();
  const embedsForRun = profile.providerId === RUN_EMBEDDINGS;
  const isOnlyServer =
    main.apiType === "embedded" ||
    parseAddress(main.baseUrl)?.origin === parseAddress(profile.baseUrl)?.origin;
  const variables = [
    (embedsForRun || providers.profiles.some(isSame)) && keyVariableOf(profile),
    (isSame(main) || (embedsForRun && isOnlyServer)) && "RAZOR_API_KEY",
    vendorKeyVariable(profile),
  ];
  return (
    variables.map((name) => name && env[name]).find((key): key is string => Boolean(key)) ?? null
  );
}
