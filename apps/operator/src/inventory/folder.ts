import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { ClusterAccess } from "@muster/kube";
import { describe, loadKubeconfig, soleContext } from "@muster/kube/kubeconfig";
import { SourceError } from "@muster/kube/source";
import { poll, stampOf } from "./polling.js";
import { broken } from "./source.js";
import type { ClusterSource, Entry, Report } from "./source.js";

const kubeconfigEnding = /(?<=.)(?:\.(?:kubeconfig|config|conf))?(?:\.(?:ya?ml|json|txt))?$/i;
/** Hidden files, among them a mounted Secret's `..data`; what editors leave; keys and notes. */
const otherFile = /^[.#]|~$|\.(?:bak|orig|old|swp|tmp|lock|crt|pem|key|token|md|ini|db)$|^readme(?:\.txt)?$/i;
const largestBytes = 4 * 1024 * 1024;

/** Each file is one cluster, and gives it its name: contexts are too often all called `default`. */
export function folderSource(folder: string, intervalMs: number): ClusterSource {
  const lastGood = new Map<string, Entry>();

  async function files(): Promise<string[]> {
    const names = (await readdir(folder)).filter((name) => !otherFile.test(name));
    return names.sort().map((name) => join(folder, name));
  }

  async function list(): Promise<Report> {
    const found: Entry[] = [];
    for (const path of await files()) found.push(...(await entryIn(path)));
    const referredTo = new Set(found.flatMap(({ access }) => filesOf(access)));
    const warnings: string[] = [];
    const entries = found
      .filter(({ origin }) => !referredTo.has(resolve(origin)))
      .map((entry) => {
        // It may be half written, and what it said before still works.
        const earlier = lastGood.get(entry.origin);
        if (!earlier || entry.access.problem === undefined) return entry;
        warnings.push(entry.access.problem);
        return earlier;
      });
    const seniority = new Map([...lastGood.keys()].map((origin, at) => [origin, at]));
    const rank = ({ origin }: Entry): number => seniority.get(origin) ?? seniority.size;
    entries.sort((a, b) => rank(a) - rank(b));
    lastGood.clear();
    for (const entry of entries) if (entry.access.problem === undefined) lastGood.set(entry.origin, entry);
    return { type: "listed", entries, warnings };
  }

  const read = (): Promise<Report> =>
    list().catch((cause: unknown) => ({
      type: "failed",
      error: new SourceError("invalid-input", `cannot read the folder ${folder}: ${describe(cause)}`),
    }));
  const stamp = (): Promise<string> => files().then(stampOf, describe);
  return { name: folder, follow: (signal) => poll(stamp, read, intervalMs, signal) };
}

/** None for a folder or a pipe. */
async function entryIn(path: string): Promise<Entry[]> {
  const name = basename(path).replace(kubeconfigEnding, "");
  try {
    const status = await stat(path);
    if (!status.isFile()) return [];
    if (status.size > largestBytes) throw new Error(`it is larger than ${largestBytes / 1024 ** 2} MiB`);
    // kubectl would not find the context, or would find another of its name.
    const { labels = {}, context, ...access } = await soleContext(await loadKubeconfig([path], { mustExist: true }));
    return [{ access: { ...access, name }, labels, origin: path }];
  } catch (error) {
    const problem = describe(error).includes(path) ? describe(error) : `${path}: ${describe(error)}`;
    return [{ access: { ...broken(problem), name }, labels: {}, labelsUnknown: true, origin: path }];
  }
}

export function filesOf({ certificateAuthority, user = {} }: ClusterAccess): string[] {
  const materials = [
    certificateAuthority,
    user.oidc?.certificateAuthority,
    user.token,
    user.certificate?.cert,
    user.certificate?.key,
  ];
  const files = materials.flatMap((material) => (material && "file" in material ? material.file : []));
  return user.exec ? [...files, user.exec.command] : files;
}
