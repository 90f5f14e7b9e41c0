import type { ClusterEntry, UserEntry } from "./schema.js";

/** A way to call a program. An argument or value that ends in `*` stands for that start and one plain word. */
export interface AllowedCommand {
  readonly command: string;
  readonly args?: readonly string[];
  /** The variables that may be set. None need be. */
  readonly env?: Readonly<Record<string, string>>;
}

/** What a kubeconfig that someone else wrote may do on this machine. */
export interface Allowlist {
  readonly commands: readonly AllowedCommand[] | "any";
  /** Absolute paths. */
  readonly files: readonly string[];
}

/** Throws if the entries ask for more. It never quotes a path, an argument or a value, which may be secret. */
export function checkAllowlist({ commands, files }: Allowlist, cluster: ClusterEntry, user: UserEntry): void {
  const { tokenFile, "client-certificate": certificate, "client-key": key, exec } = user;
  const paths = {
    "certificate-authority": cluster["certificate-authority"],
    "client-certificate": certificate,
    "client-key": key,
    tokenFile,
  };
  for (const [field, path] of Object.entries(paths)) {
    if (path !== undefined && !files.includes(path))
      throw new Error(`its ${field} names a file that inventory.allowFiles does not allow`);
  }
  if (!exec || commands === "any") return;

  const { command, args = [], env = [] } = exec;
  const program = /^[\w./-]{1,200}$/.test(command) ? command : "a program";
  const refusal = (what: string): Error => new Error(`it runs ${what} that inventory.allowExec does not allow`);
  const sameCommand = commands.filter((allowed) => allowed.command === command);
  if (sameCommand.length === 0) throw new Error(`it runs ${program}, which inventory.allowExec does not allow`);
  const sameArguments = sameCommand.filter(
    ({ args: patterns = [] }) => patterns.length === args.length && args.every((arg, at) => fits(arg, patterns[at])),
  );
  if (sameArguments.length === 0) throw refusal(`${program} with arguments`);
  const allowsEnvironment = ({ env: patterns = {} }: AllowedCommand): boolean =>
    env.every(({ name, value = "" }) => Object.hasOwn(patterns, name) && fits(value, patterns[name]));
  if (!sameArguments.some(allowsEnvironment)) throw refusal(`${program} with environment variables`);
}

/** A word cannot pass for an option, an absolute path, `@file` or `file://`, which programs would act on. */
function fits(value: string, pattern: string | undefined): boolean {
  if (!pattern?.endsWith("*")) return value === pattern;
  const start = pattern.slice(0, -1);
  const word = value.slice(start.length);
  return value.startsWith(start) && /^[A-Za-z0-9][\w.:/@+-]*$/.test(word) && !/:\/|\.\./.test(word);
}
