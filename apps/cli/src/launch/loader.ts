import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { CodeCache } from "./code-cache.js";

type Require = (specifier: string) => unknown;
type Body = (require: Require, module: { exports: unknown }, filename: string) => void;

interface Chunk {
  readonly source: Buffer;
  readonly script: Script;
  exports: unknown;
}

/** Runs the bundle's CommonJS files as Node would, but from their bytecode where there is any. */
export class Loader {
  readonly #folder: string;
  readonly #requireOutside: Require;
  readonly #cache: CodeCache;
  readonly #chunks = new Map<string, Chunk>();

  constructor(folder: string, requireOutside: Require) {
    this.#folder = folder;
    this.#requireOutside = requireOutside;
    this.#cache = new CodeCache(folder);
  }

  readonly require: Require = (specifier) => {
    if (!specifier.startsWith("./")) return this.#requireOutside(specifier);
    const name = specifier.slice("./".length);
    return (this.#chunks.get(name) ?? this.#run(name)).exports;
  };

  /** For the build. V8 compiles a function when it is first called, so this keeps those that have run. */
  saveBytecode(): void {
    for (const [name, { source, script }] of this.#chunks) this.#cache.write(name, source, script.createCachedData());
  }

  #run(name: string): Chunk {
    const path = join(this.#folder, name);
    const source = readFileSync(path);
    const script = new Script(`(function (require, module, __filename) {${source.toString()}\n})`, {
      // Bytecode keeps the name that it was compiled under, so a full path would be the builder's.
      filename: `muster/dist/${name}`,
      cachedData: this.#cache.read(name, source),
    });
    const chunk: Chunk = { source, script, exports: {} };
    (script.runInThisContext() as Body)(this.require, chunk, path);
    this.#chunks.set(name, chunk);
    return chunk;
  }
}
