import { execFile } from "node:child_process";
import { join } from "node:path";

export const repository = join(import.meta.dirname, "../..");

/** As in a new shell: without what npm, Nx and Vitest have set for the tests. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|npm_config_(local_)?prefix|NX_|VITEST|MUSTER_|NODE_ENV|INIT_CWD|GIT_)/.test(name),
  ),
);

/** Gives standard output. If the program fails, it rejects with all that was printed. */
export function run(cwd: string, program: string, args: readonly string[], env: Record<string, string> = {}) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...userEnv, ...env }, maxBuffer: Infinity }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}
