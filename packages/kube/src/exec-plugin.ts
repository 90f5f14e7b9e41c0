import { execFile, type ExecFileException } from "node:child_process";
import type { ExecPlugin } from "./access.js";
import { describe } from "./errors.js";
import type { KeyPair } from "./http/link.js";
import { fieldsOf, parseJson, textOf } from "./json.js";

export interface Issued {
  readonly token?: string;
  readonly keyPair?: KeyPair;
  readonly validForMs: number;
}

/** Errors quote the plugin's standard error, never its output, arguments or environment. */
export async function runPlugin(plugin: ExecPlugin, timeoutMs: number, signal: AbortSignal): Promise<Issued> {
  const output = fieldsOf(parseJson(await execute(plugin, timeoutMs, signal)));
  if (output.kind !== "ExecCredential" || output.apiVersion !== plugin.apiVersion) {
    throw failure(plugin, `did not print an ExecCredential of ${plugin.apiVersion}`);
  }
  const status = fieldsOf(output.status);
  const token = textOf(status.token) || undefined;
  const [cert, key] = [textOf(status.clientCertificateData), textOf(status.clientKeyData)];
  const keyPair = cert && key ? { cert, key } : undefined;
  if (!token && !keyPair) throw failure(plugin, "gave neither a token nor a certificate with its key");
  const expiry = Date.parse(textOf(status.expirationTimestamp));
  return { token, keyPair, validForMs: Number.isNaN(expiry) ? Infinity : expiry - Date.now() };
}

function execute(plugin: ExecPlugin, timeout: number, signal: AbortSignal): Promise<string> {
  const { apiVersion, command, args, clusterInfo: cluster } = plugin;
  const info = JSON.stringify({ apiVersion, kind: "ExecCredential", spec: { interactive: false, cluster } });
  const env = { ...process.env, ...plugin.env, KUBERNETES_EXEC_INFO: info };
  return new Promise((resolve, reject) => {
    const child = execFile(command, args, { env, timeout, signal, killSignal: "SIGKILL" }, (error, stdout, stderr) => {
      const detail = describe(error?.code === "ENOENT" ? (plugin.installHint ?? "") : stderr.slice(-400));
      if (error) reject(failure(plugin, [outcomeOf(error, timeout), detail].filter(Boolean).join(": ")));
      else resolve(stdout);
    });
    child.stdin?.end();
  });
}

function outcomeOf({ code, killed, signal }: ExecFileException, timeoutMs: number): string {
  if (code === "ENOENT") return "was not found";
  if (typeof code === "string") return `could not be run (${code})`;
  if (killed) return `did not finish within ${timeoutMs / 1000} s`;
  return signal ? `was ended by ${signal}` : `exited with ${code ?? "an error"}`;
}

function failure({ command }: ExecPlugin, what: string): Error {
  return new Error(`the exec plugin ${command} ${what}`);
}
