import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";

export type Binary =
  "etcd" | "kube-apiserver" | "kube-controller-manager" | "kube-scheduler" | "kubelet" | "kubectl" | "grpcurl" | "helm";

const run = promisify(execFile);

const version = "1.34";
const kubernetes = {
  folder: `kubernetes-${version}`,
  packages: [`kubernetes-server=${version}`, `kubernetes-client=${version}`, "etcd", "grpcurl"],
};
const helm = { folder: "helm-4", packages: ["kubernetes-helm=4"] };
const installers = ["micromamba", "conda"];
const createArguments = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];

const advice =
  "Install micromamba or conda, and the tests fetch what they need from conda-forge. " +
  "Or set KUBEBUILDER_ASSETS to a folder that holds etcd, kube-apiserver, kube-controller-manager, " +
  "kube-scheduler, kubelet, kubectl, grpcurl and helm.";

/**
 * The path of a program: from KUBEBUILDER_ASSETS, else from the user's cache, which is filled on first use.
 * Only for grpcurl and helm, whose versions do not matter and which such folders seldom hold, is PATH tried between the two.
 */
export async function findBinary(name: Binary, env: NodeJS.ProcessEnv = process.env): Promise<string> {
  const { KUBEBUILDER_ASSETS: assets = "", PATH: path = "" } = env;
  const found = findIn(name, [assets, ...(name === "grpcurl" || name === "helm" ? path.split(delimiter) : [])]);
  if (found) return found;
  // A mistyped folder must not quietly lead to tests against another version.
  if (assets && (name === "etcd" || name === "kube-apiserver")) {
    throw new Error(`KUBEBUILDER_ASSETS is ${assets}, which holds no ${name}. Correct it or unset it. ${advice}`);
  }

  const { folder, packages } = name === "helm" ? helm : kubernetes;
  const cache = cachePath(folder, env);
  if (!findIn(name, [join(cache, "bin")])) {
    const installer = installers.map((program) => findIn(program, path.split(delimiter))).find(Boolean);
    if (!installer) throw new Error(`Cannot find ${name}. ${advice}`);
    await fillCache(cache, advice, (prefix) =>
      run(installer, [...createArguments, "--prefix", prefix, ...packages], { env }),
    );
  }
  const cached = findIn(name, [join(cache, "bin")]);
  if (!cached) throw new Error(`${cache} holds no ${name}. Delete it to install again.`);
  return cached;
}

const runtimePackages = ["containerd", "runc", "busybox-static", "containernetworking-plugins"];
const runtimeAdvice = `Set REAL_NODE_TOOLS to a folder into which Debian's ${runtimePackages.join(", ")} were unpacked.`;

/**
 * The folder with the real node's container runtime: REAL_NODE_TOOLS, else the user's cache, into which
 * Debian's packages are unpacked on first use. Installing them would start containerd on the machine.
 */
export async function findContainerRuntime(env: NodeJS.ProcessEnv = process.env): Promise<string> {
  if (env.REAL_NODE_TOOLS) return resolve(env.REAL_NODE_TOOLS);
  return unpackDebianPackages("container-runtime", runtimePackages, runtimeAdvice, env);
}

/** From PATH, else from Debian's packages: conda-forge has no Alertmanager. */
export async function findMonitoringProgram(
  name: "prometheus-alertmanager" | "promtool",
  env: NodeJS.ProcessEnv = process.env,
): Promise<string> {
  const found = findIn(name, (env.PATH ?? "").split(delimiter));
  if (found) return found;
  const remedy = `Put ${name} on PATH.`;
  const folder = await unpackDebianPackages("monitoring", ["prometheus-alertmanager", "prometheus"], remedy, env);
  return join(folder, "usr", "bin", name);
}

async function unpackDebianPackages(
  folder: string,
  packages: readonly string[],
  remedy: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const cache = cachePath(folder, env);
  if (isExecutable(cache)) return cache;
  await fillCache(cache, remedy, async (prefix) => {
    // With package lists of its own, apt needs no root.
    const cwd = `${prefix}-apt`;
    await mkdir(join(cwd, "lists", "partial"), { recursive: true });
    const apt = ["-qq", "-o", `Dir::State::Lists=${join(cwd, "lists")}`, "-o", `Dir::Cache=${cwd}`];
    await run("apt-get", [...apt, "update"], { env });
    await run("apt-get", [...apt, "download", ...packages], { env, cwd });
    for (const file of await readdir(cwd)) {
      if (file.endsWith(".deb")) await run("dpkg", ["--extract", file, prefix], { env, cwd });
    }
    await rm(cwd, { recursive: true });
  });
  return cache;
}

function cachePath(folder: string, { XDG_CACHE_HOME: cacheHome = "" }: NodeJS.ProcessEnv): string {
  return resolve(cacheHome || join(homedir(), ".cache"), "muster", folder);
}

function findIn(name: string, folders: readonly string[]): string | undefined {
  return folders
    .filter((folder) => folder !== "")
    .map((folder) => resolve(folder, name))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Installs into a folder of its own and then links to it, so that nobody sees half an install and no lock is needed. */
async function fillCache(link: string, remedy: string, install: (prefix: string) => Promise<unknown>): Promise<void> {
  await mkdir(join(link, ".."), { recursive: true });
  const folder = await mkdtemp(`${link}-`);
  try {
    await install(join(folder, "env"));
    await symlink(join(basename(folder), "env"), link);
  } catch (cause) {
    await rm(folder, { recursive: true, force: true });
    const anotherWasFirst = isExecutable(link);
    if (anotherWasFirst) return;
    throw new Error(`Cannot install the test binaries into ${link}: ${String(cause)}\n${remedy}`, { cause });
  }
}
