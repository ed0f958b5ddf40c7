export const en = {
  commands: {
    config: { about: "show the settings, or set one", reset: "return the setting to its default" },
    prompt: {
      about: "list the prompts, or show, replace or reset one",
      file: "replace it with this JSON file's instruction, context, schema or examples",
      reset: "return to the bundled prompt",
    },
    privacy: { about: "show each privacy rule and how many notes it covers" },
    "privacy moved": { about: "say what a rule's folder is called now" },
    "privacy forget": { about: "remove the rules on a folder that is gone" },
    "privacy accept": { about: "allow what has left a pattern of Obsidian's excluded files" },
    repair: {
      about: "show, restore or reset damaged settings or spending",
      restore: "return to the last good copy",
      reset: "go on without what was lost",
    },
  },
  unknownSetting: (key: string, keys: readonly string[]) =>
    `There is no setting "${key}". The settings are: ${keys.join(", ")}.`,
  notJson: (path: string) => `${path} is not a readable JSON file.`,
  overridden: "overridden",
  repairHow: "Run repair with --restore or --reset.",
};
