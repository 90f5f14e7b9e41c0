import { CommanderError } from "commander";
import { describeFailure, exitCodes } from "./exit.js";
import { visibleLines } from "./output/visible.js";
import { createProgram } from "./program.js";
import { withShortFlagsSplit } from "./short-flags.js";

// `muster status | head` is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : exitCodes.internal),
);

// Every command ends in process.exit. One that is left waiting for nothing must not pass for a success.
process.once("beforeExit", () => (process.exitCode = exitCodes.internal));

async function main(): Promise<void> {
  try {
    await createProgram().parseAsync(withShortFlagsSplit(process.argv));
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? exitCodes.answered : exitCodes.badInput;
    } else {
      const { message, exitCode } = describeFailure(error);
      process.stderr.write(`error: ${visibleLines(message)}\n`);
      process.exitCode = exitCode;
    }
  }

  // A connection attempt that cannot be cancelled would otherwise keep the process alive long after the answer.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

void main();
