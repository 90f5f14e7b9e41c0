// Node 20 has no compile cache. The build writes this one beside the bundle, and the command only ever reads it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** V8's bytecode for the bundle's files. */
export class CodeCache {
  readonly #folder: string;

  constructor(bundleFolder: string) {
    // V8 refuses the bytecode of another version or other flags, but not that of another platform.
    this.#folder = join(bundleFolder, "code-cache", `${process.version}-${process.platform}-${process.arch}`);
  }

  /** Undefined unless it was made from exactly this source, of which V8 would compare only the length. */
  read(name: string, source: Buffer): Buffer | undefined {
    try {
      const entry = readFileSync(this.#fileOf(name));
      return source.equals(entry.subarray(0, source.length)) ? entry.subarray(source.length) : undefined;
    } catch {
      return undefined;
    }
  }

  write(name: string, source: Buffer, bytecode: Buffer): void {
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(this.#fileOf(name), Buffer.concat([source, bytecode]));
  }

  #fileOf(name: string): string {
    return join(this.#folder, `${name}.bin`);
  }
}
