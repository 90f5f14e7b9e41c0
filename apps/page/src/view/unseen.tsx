import { visible, type ClusterSummary } from "@muster/api/fleet";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { firstPages } from "../model/address.js";
import { Link } from "./links.js";
import { Icon } from "./parts.js";
import { ageOf, clusterOf, counted } from "./words.js";

const mostAtFirst = 3;

export function UnseenClusters({ clusters }: { clusters: readonly ClusterSummary[] }): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  if (clusters.length === 0) return null;
  return (
    <section class="unseen" aria-label="Clusters not in sync">
      <ul>
        {(showsAll ? clusters : clusters.slice(0, mostAtFirst)).map((cluster) => (
          <UnseenCluster key={cluster.name} cluster={cluster} />
        ))}
      </ul>
      <p class="quiet">Workloads there may be missing below.</p>
      {clusters.length > mostAtFirst && (
        <button class="plain" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `and ${counted(clusters.length - mostAtFirst, "more cluster")}`}
        </button>
      )}
    </section>
  );
}

function UnseenCluster({ cluster: { name, state, message, lastContact } }: { cluster: ClusterSummary }): VNode {
  return (
    <li>
      <Icon of="unknown" />
      <span>
        <Link to={{ cluster: name, ...firstPages }} title={visible(name)}>
          {clusterOf(name)}
        </Link>{" "}
        <strong>is {state}</strong>
        {lastContact && `, last heard ${ageOf(lastContact, name)} ago`}
        <span class="quiet">{message && ` · ${visible(message)}`}</span>
      </span>
    </li>
  );
}
