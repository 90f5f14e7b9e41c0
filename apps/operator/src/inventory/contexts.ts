import { describe, kubeconfigPaths, selectContexts } from "@muster/kube/kubeconfig";
import type { Context, ContextOptions } from "@muster/kube/kubeconfig";
import { SourceError } from "@muster/kube/source";
import { poll, stampOf } from "./polling.js";
import type { ClusterSource, Entry, Report } from "./source.js";

/** Contexts of the kubeconfig that kubectl would use. */
export function contextSource(options: ContextOptions, intervalMs: number): ClusterSource {
  const paths = kubeconfigPaths(options.kubeconfig);
  let known: ReadonlyMap<string, Entry> | undefined;

  function entryOf({ labels, ...access }: Context): Entry {
    // A context that breaks stays in the selections that it was in.
    const earlier = access.problem === undefined ? undefined : known?.get(access.name)?.labels;
    return { access, labels: labels ?? earlier ?? {}, origin: `context ${access.name}` };
  }

  /** The names are fixed at the start: `kubectl config use-context` must not point a running operator elsewhere. */
  async function again(earlier: ReadonlyMap<string, Entry>): Promise<Context[]> {
    const contexts = await selectContexts({ ...options, contexts: [...earlier.keys()], tolerant: true });
    const problems = contexts.flatMap(({ problem }) => problem ?? []);
    // Users come last in the file, so this is how one looks that has been cut short.
    if (problems.length === contexts.length) throw new Error(problems[0]);
    return contexts;
  }

  async function read(): Promise<Report> {
    try {
      const entries = (await (known ? again(known) : selectContexts(options))).map(entryOf);
      known = new Map(entries.map((entry) => [entry.access.name, entry]));
      return { type: "listed", entries };
    } catch (error) {
      return {
        type: "failed",
        error: error instanceof SourceError ? error : new SourceError("invalid-input", describe(error)),
      };
    }
  }

  return {
    name: "kubeconfig",
    async *follow(signal) {
      for await (const report of poll(() => stampOf(paths), read, intervalMs, signal)) {
        yield report;
        // The pod's own service account is in no kubeconfig.
        if (report.type === "listed" && report.entries.some(({ access }) => access.context === undefined)) return;
      }
    },
  };
}
