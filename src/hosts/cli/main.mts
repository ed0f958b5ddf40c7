import "../../core/storage/no-evaluation";
import { run } from "./program.mts";

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => undefined);
process.exitCode = await run(process.argv.slice(2), process);
