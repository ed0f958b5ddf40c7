import { createInterface } from "node:readline/promises";
import { setImmediate as afterInput, setTimeout as delay } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { UsageError } from "../../core/commands/command";
import type { Terminal } from "../../core/commands/session";
import type { CommandWords } from "../../core/words/vocabulary";
import type { Caller } from "./caller.mts";
import { hostWords } from "./words/index.mts";

/** Text from notes, models and servers must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "");

/** An input method may type a letter or a digit at full width. */
const asKeyed = (answer: string): string => answer.normalize("NFKC");

/** How often progress is written as a line of its own, when stderr is a file or a pipe. */
const LOG_INTERVAL_MS = 10_000;

/** Long enough to read what has been typed ahead. */
const DRAIN_MS = 30;

/** An Enter that was pressed before a question appeared is no answer to it. */
async function dropTypedAhead(stdin: Caller["stdin"]): Promise<void> {
  const drop = (): void => undefined;
  stdin.on("data", drop).resume();
  await delay(DRAIN_MS);
  await afterInput();
  stdin.off("data", drop).pause();
}

/** Everything said to the user and asked of them. It all goes to stderr: stdout is for results. */
export class CliTerminal implements Terminal {
  private bar: SingleBar | null = null;
  private logged = { stage: "", at: 0 };

  constructor(
    private readonly words: CommandWords,
    readonly takesDefaults: boolean,
    private readonly caller: Caller,
  ) {}

  say(text: string): void {
    this.clearProgress();
    this.caller.stderr.write(`${printable(text)}\n`);
  }

  showProgress(stage: string, share: number, detail = ""): void {
    const text = printable([stage, detail].filter(Boolean).join(" · "));
    if (this.caller.stderr.isTTY) {
      if (!this.bar) {
        const format = "{bar} {percentage}% {text}";
        this.bar = new SingleBar({
          format,
          barsize: 24,
          clearOnComplete: true,
          stream: this.caller.stderr,
        });
        this.bar.start(1, share, { text });
      }
      this.bar.update(share, { text });
    } else if (stage !== this.logged.stage || Date.now() - this.logged.at >= LOG_INTERVAL_MS) {
      this.logged = { stage, at: Date.now() };
      this.say(`[${String(Math.floor(share * 100)).padStart(3)}%] ${text}`);
    }
  }

  clearProgress(): void {
    this.bar?.stop();
    this.bar = null;
  }

  get isInteractive(): boolean {
    return !this.takesDefaults && this.caller.stdin.isTTY === true;
  }

  assertAnswerable(question: string): void {
    if (this.takesDefaults || this.isInteractive) return;
    throw new UsageError(this.words.usage.needsAnswer(question));
  }

  async confirm(question: string, byDefault: boolean): Promise<boolean> {
    const answer = await this.ask(`${question} ${hostWords(this.words).yesNo(byDefault)}`);
    return answer === "" ? byDefault : /^(y|是)/i.test(asKeyed(answer));
  }

  async choose<Value>(
    question: string,
    choices: readonly (readonly [Value, string])[],
  ): Promise<Value> {
    const lines = choices.map(([, label], index) => `  ${index + 1}. ${label}`);
    for (;;) {
      const answer = await this.ask([question, ...lines, "[1]"].join("\n"));
      const choice = choices[Number(asKeyed(answer) || 1) - 1];
      if (choice) return choice[0];
    }
  }

  async text(question: string, byDefault: string): Promise<string> {
    return (await this.ask(`${question} [${byDefault}]`)) || byDefault;
  }

  /** Empty means the default. */
  private async ask(question: string): Promise<string> {
    this.assertAnswerable(question);
    if (this.takesDefaults) {
      this.say(question);
      return "";
    }
    this.clearProgress();
    await dropTypedAhead(this.caller.stdin);
    if (this.caller.stdin.readableEnded) this.caller.emit("SIGINT");
    const reader = createInterface({ input: this.caller.stdin, output: this.caller.stderr });
    const interrupt = (): unknown => this.caller.emit("SIGINT");
    reader.once("SIGINT", interrupt).once("close", interrupt);
    const answer = await reader.question(`${printable(question)} `);
    reader.off("close", interrupt).close();
    return answer.trim();
  }
}
