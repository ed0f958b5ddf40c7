/** The command was typed wrongly, or asked a question that nobody could answer. Exit code 2. */
export class UsageError extends Error {}
