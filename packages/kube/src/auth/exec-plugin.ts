import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { ExecPlugin } from "./access.js";
import { codeOf, describe } from "../errors.js";
import type { KeyPair } from "../http/link.js";
import { fieldsOf, parseJson, textOf } from "../text/json.js";
import { within } from "../waiting.js";

const maxOutputLength = 1 << 20;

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

function execute(plugin: ExecPlugin, timeoutMs: number, signal: AbortSignal): Promise<string> {
  const { apiVersion, command, args, clusterInfo: cluster } = plugin;
  const info = JSON.stringify({ apiVersion, kind: "ExecCredential", spec: { interactive: false, cluster } });
  const env = { ...process.env, ...plugin.env, KUBERNETES_EXEC_INFO: info };
  return within([signal], async (scope) => {
    // A process group of its own, since what hangs is often a program that a wrapper script has started.
    const child = spawn(command, args, {
      env,
      detached: process.platform !== "win32",
      stdio: ["ignore", "pipe", "pipe"],
    });
    let [stdout, stderr] = ["", ""];
    const failed = (what: string, detail = stderr): Error =>
      failure(plugin, [what, describe(detail)].filter(Boolean).join(": "));
    const timer = setTimeout(() => scope.abort(failed(`did not finish within ${timeoutMs / 1000} s`)), timeoutMs);
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-400)));
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      stdout += text;
      if (stdout.length > maxOutputLength) scope.abort(failed("printed more than 1 MB"));
    });
    try {
      await once(child, "close", { signal: scope.signal });
    } catch (error) {
      killGroup(child);
      const code = codeOf(error);
      throw code === "ENOENT" ? failed("was not found", plugin.installHint) : failed(`could not be run (${code})`);
    } finally {
      clearTimeout(timer);
    }
    if (child.exitCode === 0) return stdout;
    throw failed(child.signalCode ? `was ended by ${child.signalCode}` : `exited with ${child.exitCode ?? "an error"}`);
  });
}

function killGroup(child: ChildProcess): void {
  child.stdout?.destroy();
  child.stderr?.destroy();
  if (child.pid === undefined) return;
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group has just ended, or this is Windows.
    child.kill("SIGKILL");
  }
}

function failure({ command }: ExecPlugin, what: string): Error {
  return new Error(`the exec plugin ${command} ${what}`);
}
