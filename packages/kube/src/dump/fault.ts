import { getSystemErrorMap } from "node:util";
import { SourceError } from "../source.js";

/** Something wrong at an offset of a text. Whoever knows the file turns it into a `SourceError`. */
export class Fault extends Error {
  override readonly name = "Fault";
  readonly offset: number;

  constructor(offset: number, message: string, options?: ErrorOptions) {
    super(message, options);
    this.offset = offset;
  }

  in(label: string, text: string): SourceError {
    let line = 1;
    for (let at = text.indexOf("\n"); at !== -1 && at < this.offset; at = text.indexOf("\n", at + 1)) line++;
    return invalidInput(`${label}:${line}`, this.message, this);
  }
}

export function invalidInput(where: string, problem: string, cause?: unknown): SourceError {
  return new SourceError("invalid-input", `${where}: ${problem}`, { cause });
}

/** For `catch` on a file system call. */
export function unreadable(path: string): (error: unknown) => never {
  return (error) => {
    const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    throw known ? invalidInput(path, known[1], error) : error;
  };
}
