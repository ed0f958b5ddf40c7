import { parseAddress } from "./address";
import { isAtLoopback, withLocality, type ApiType, type ProviderProfile } from "./profile";

export interface Preset {
  readonly displayName: string;
  readonly needsKey: boolean;
  /** An empty `modelName` or `baseUrl` is for the user to fill in. */
  readonly profile: ProviderProfile;
  readonly embeddingModel?: string;
}

const HOSTED = {
  apiType: "openai",
  modelName: "",
  capabilities: ["chat", "embeddings"],
  contextTokens: 128_000,
  maxConcurrency: null,
  requestsPerMinute: null,
  timeoutSeconds: 180,
  secretName: null,
} satisfies Partial<ProviderProfile>;

const LOCAL_TIMEOUT_SECONDS = 1800;

const LOCAL = {
  ...HOSTED,
  contextTokens: 8192,
  maxConcurrency: 1,
  timeoutSeconds: LOCAL_TIMEOUT_SECONDS,
};

export const PRESETS = {
  openai: {
    displayName: "OpenAI",
    needsKey: true,
    profile: {
      ...HOSTED,
      providerId: "openai",
      baseUrl: "https://api.openai.com/v1",
      modelName: "gpt-6-luna",
      capabilities: ["chat", "grounded_search", "embeddings"],
    },
    embeddingModel: "text-embedding-3-small",
  },
  gemini: {
    displayName: "Google Gemini",
    needsKey: true,
    profile: {
      ...HOSTED,
      providerId: "gemini",
      apiType: "gemini",
      baseUrl: "https://generativelanguage.googleapis.com",
      modelName: "gemini-3.5-flash-lite",
      capabilities: ["chat", "grounded_search", "embeddings"],
    },
    embeddingModel: "gemini-embedding-2",
  },
  ollama: {
    displayName: "Ollama",
    needsKey: false,
    profile: {
      ...LOCAL,
      providerId: "ollama",
      apiType: "ollama",
      baseUrl: "http://localhost:11434",
      contextTokens: 16_384,
    },
    embeddingModel: "embeddinggemma",
  },
  "lm-studio": {
    displayName: "LM Studio",
    needsKey: false,
    // Not stated to be local: with LM Link, other devices answer at this address.
    profile: { ...LOCAL, providerId: "lm-studio", baseUrl: "http://localhost:1234/v1" },
  },
  "llama-cpp": {
    displayName: "llama.cpp",
    needsKey: false,
    profile: withLocality(
      { ...LOCAL, providerId: "llama-cpp", baseUrl: "http://127.0.0.1:9931/v1" },
      "local",
    ),
  },
  deepseek: {
    displayName: "DeepSeek",
    needsKey: true,
    profile: {
      ...HOSTED,
      providerId: "deepseek",
      baseUrl: "https://api.deepseek.com",
      modelName: "deepseek-flash",
      capabilities: ["chat"],
    },
  },
  openrouter: {
    displayName: "OpenRouter",
    needsKey: true,
    profile: { ...HOSTED, providerId: "openrouter", baseUrl: "https://openrouter.ai/api/v1" },
  },
  custom: {
    displayName: "OpenAI-compatible server",
    needsKey: false,
    profile: { ...HOSTED, providerId: "custom", baseUrl: "", contextTokens: 32_768 },
  },
} satisfies Readonly<Record<string, Preset>>;

export type PresetId = keyof typeof PRESETS;

const VENDORS = ["openai", "gemini", "deepseek", "openrouter"] as const;

/** The vendor whose own HTTPS address this is. A look-alike host, or plain HTTP, is nobody's. */
export function vendorAt(baseUrl: string): (typeof VENDORS)[number] | null {
  const origin = parseAddress(baseUrl)?.origin;
  return VENDORS.find((id) => new URL(PRESETS[id].profile.baseUrl).origin === origin) ?? null;
}

/** The environment variable whose key may be sent to this profile without the user naming it. */
export function vendorKeyVariable(
  profile: Pick<ProviderProfile, "baseUrl">,
): "OPENAI_API_KEY" | "GEMINI_API_KEY" | null {
  const vendor = vendorAt(profile.baseUrl);
  if (vendor === "openai") return "OPENAI_API_KEY";
  return vendor === "gemini" ? "GEMINI_API_KEY" : null;
}

/** Empty where only the user knows what the server has loaded. */
export function defaultEmbeddingModel({ apiType, baseUrl }: ProviderProfile): string {
  const preset: Preset = PRESETS[vendorAt(baseUrl) ?? (apiType === "ollama" ? "ollama" : "custom")];
  return preset.embeddingModel ?? "";
}

/** The same server with an embedding model, to which its own prices do not apply. Empty means the preset's. */
export const embeddingProfile = (profile: ProviderProfile, modelName: string): ProviderProfile => ({
  ...profile,
  modelName: modelName.trim() || defaultEmbeddingModel(profile),
  prices: undefined,
});

export interface Address {
  readonly baseUrl: string;
  /** Empty means the preset's model. */
  readonly modelName: string;
  readonly apiType?: ApiType;
}

/** A whole profile from what the command line is told. */
export function profileForAddress({ baseUrl, modelName, apiType }: Address): ProviderProfile {
  // Ollama is known by its port. Its native API is preferred, since `/v1` cuts long prompts.
  const isOllama = apiType ? apiType === "ollama" : parseAddress(baseUrl)?.port === "11434";
  const preset: ProviderProfile =
    PRESETS[vendorAt(baseUrl) ?? (isOllama ? "ollama" : "custom")].profile;
  const profile: ProviderProfile = {
    ...preset,
    apiType: apiType ?? preset.apiType,
    baseUrl,
    modelName: modelName.trim() || preset.modelName,
  };
  if (isAtLoopback(profile)) profile.timeoutSeconds = LOCAL_TIMEOUT_SECONDS;
  return profile;
}
