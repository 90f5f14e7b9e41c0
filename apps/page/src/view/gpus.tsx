import { visible, type GpuCounts, type GpuPool, type PageGpus } from "@muster/api/fleet";
import type { VNode } from "preact";
import { fleet, isLive, user } from "../connection.js";
import { address } from "../location.js";
import { firstPages } from "../model/address.js";
import { gpusByCluster, totalsOf, type ClusterGpus, type GpuTotals } from "../model/gpus.js";
import type { Overview } from "../model/overview.js";
import { pageOf } from "../model/paging.js";
import { Link, Pager, Some } from "./links.js";
import { UnseenClusters } from "./unseen.js";
import { useAnswer } from "./use-answer.js";
import { clusterOf, counted, figure } from "./words.js";

const clustersPerPage = 50;

export function Gpus({ overview }: { overview: Overview }): VNode {
  const { value, failure, isStale } = useAnswer<PageGpus>("gpus", undefined, 10_000);
  if (!value || !fleet.value) {
    return <h1 class="waiting">{failure ? `The GPUs cannot be counted: ${visible(failure)}` : "Counting GPUs…"}</h1>;
  }
  const clusters = gpusByCluster(value.items, fleet.value.cache, address.value);
  const page = pageOf(clusters, address.value.rows, clustersPerPage);
  const partial = value.unsynced.filter((name) => [name, ""].includes(address.value.cluster));
  return (
    <>
      <div class="summary">
        <h1>
          {(isStale === true || !isLive.value) && "Last heard: "}
          {clusters.length > 0 ? <Headline totals={totalsOf(clusters)} /> : "No GPUs to show"}
        </h1>
      </div>
      <UnseenClusters clusters={overview.unseen} />
      <section aria-labelledby="gpus">
        <div class="heading">
          <h2 id="gpus">By cluster</h2>
          <Pager page={page} list="rows" noun="clusters" />
        </div>
        {partial.length > 0 && (
          <p class="note">
            Not counted in full, since Muster cannot see all nodes and pods:{" "}
            {partial.slice(0, 5).map(clusterOf).join(", ")}
            {partial.length > 5 && ` and ${figure(partial.length - 5)} more`}.
          </p>
        )}
        {clusters.length === 0 ? (
          <p class="empty">{value.items.length > 0 ? "Nothing matches." : whyNone()}</p>
        ) : (
          <table aria-labelledby="gpus" class="table gpus">
            <thead>
              <tr>
                <th scope="col">Cluster and product</th>
                <td class="share" />
                <th scope="col" class="in-use">
                  In use
                </th>
                <th scope="col" class="free">
                  Free
                </th>
                <th scope="col" class="lost" title="Idle, and unhealthy or on a node that takes no pods">
                  Lost
                </th>
                <th scope="col" title="By pods that have no node">
                  Waited for
                </th>
              </tr>
            </thead>
            {page.items.map((one) => (
              <Cluster key={one.cluster} gpus={one} />
            ))}
          </table>
        )}
      </section>
    </>
  );
}

function Headline({ totals: { total, inUse, free, lost, wanted } }: { totals: GpuTotals }): VNode {
  return (
    <>
      {counted(total, "GPU")}: <span class="unbroken">{figure(inUse)} in use,</span>{" "}
      <span class="unbroken">{figure(free)} free,</span> <span class="unbroken">{figure(lost)} lost,</span>{" "}
      <span class="unbroken">{figure(wanted)} waited for</span>
    </>
  );
}

function whyNone(): string {
  return user.value
    ? `This may be a matter of rights: GPUs are counted only where ${visible(user.value)} may see the whole cluster.`
    : "No node with GPUs was found.";
}

export function productOf({ product, resource, total }: GpuCounts): string {
  const nameless = total > 0 ? "unknown product" : "any product";
  return visible(`${product || nameless}${resource === "nvidia.com/gpu" ? "" : ` (${resource})`}`);
}

function Cluster({ gpus }: { gpus: ClusterGpus }): VNode {
  const { cluster, pools, sick } = gpus;
  const [only] = pools.length === 1 ? pools : [];
  return (
    <tbody>
      <tr>
        <th scope="row">
          <Link to={{ view: "", cluster, q: "", ...firstPages }} class="name" title={visible(cluster)}>
            {clusterOf(cluster)}
          </Link>{" "}
          {only && <Product pool={only} />}
        </th>
        <Counts of={gpus} />
      </tr>
      {!only &&
        pools.map((pool) => (
          <tr key={`${pool.product} ${pool.resource}`} class="pool">
            <th scope="row">
              <Product pool={pool} />
            </th>
            <Counts of={pool} />
          </tr>
        ))}
      {sick.length > 0 && (
        <tr>
          <td colSpan={6} class="sick">
            <div class="cells">
              <Some of={sick} atFirst={4}>
                {({ ref, trouble }) => (
                  <Link key={ref.name} to={{ open: ref }} class="cell down">
                    <span class="cluster">Node/{visible(ref.name)}</span>
                    <span class="serving">{visible(trouble)}</span>
                  </Link>
                )}
              </Some>
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** Free GPUs are of no use to a pod that needs more than any one node has. */
function Product({ pool }: { pool: GpuPool }): VNode {
  const isScattered = pool.wanted > 0 && pool.mostFreeOnNode < pool.free;
  return (
    <span class="about">
      {productOf(pool)}
      {isScattered && `, at most ${figure(pool.mostFreeOnNode)} free on a node`}
    </span>
  );
}

function Counts({ of: { inUse, free, lost, wanted } }: { of: GpuTotals }): VNode {
  return (
    <>
      <td class="share">
        <div class="bar" aria-hidden="true">
          <span class="in-use" style={{ flexGrow: inUse }} />
          <span class="free" style={{ flexGrow: free }} />
          <span class="lost" style={{ flexGrow: lost }} />
        </div>
      </td>
      <td>{figure(inUse)}</td>
      <td>{figure(free)}</td>
      <td class={lost > 0 ? "notable down" : "quiet"}>{figure(lost)}</td>
      <td class={wanted > 0 ? "notable progressing" : "quiet"}>{figure(wanted)}</td>
    </>
  );
}
