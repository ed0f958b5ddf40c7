import type { RunOptions } from "../../core/commands/run-options";
import { keyVariableOf, RUN_EMBEDDINGS, withFlags } from "../../core/commands/run-profiles";
import { parseAddress, withoutKeys } from "../../core/models/address";
import { PRESETS, profileForAddress, vendorKeyVariable } from "../../core/models/presets";
import type { ProviderProfile } from "../../core/models/profile";
import { ProblemError } from "../../core/ports/problem";
import type { Providers } from "../../core/providers/providers";
import type { Settings } from "../../core/settings/settings";
import type { CommandWords } from "../../core/words/vocabulary";
import type { Caller } from "./caller.mts";
import { EMBEDDED_CONTEXT_TOKENS } from "./embedded/engine.mts";
import { DEFAULT_EMBEDDED_MODEL } from "./embedded/weights.mts";

const ONE_DAY_SECONDS = 86_400;

/** A name that counts its parameters in millions, as the default model's does. */
const UNDER_A_BILLION = /(?:^|[\W_])(?:\d{2,3}m|0\.\db)(?:$|[\W_])/i;

export const builtInProfile = (model: string | null): ProviderProfile => ({
  providerId: "built-in",
  apiType: "embedded",
  baseUrl: "",
  modelName: model ?? DEFAULT_EMBEDDED_MODEL.name,
  capabilities: ["chat"],
  contextTokens: EMBEDDED_CONTEXT_TOKENS,
  excerptsOnly: UNDER_A_BILLION.test(model ?? DEFAULT_EMBEDDED_MODEL.name),
  maxConcurrency: 1,
  requestsPerMinute: null,
  // The first call includes the download. The user can see progress, and can interrupt.
  timeoutSeconds: ONE_DAY_SECONDS,
  secretName: null,
});

/** The profile that the flags name for this run, if they name one. */
export function profileFromFlags(
  options: RunOptions,
  settings: Settings,
  words: CommandWords,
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
