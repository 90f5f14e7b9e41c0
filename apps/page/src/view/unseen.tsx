import { visible, type ClusterSummary } from "@muster/api/fleet";
import type { VNode } from "preact";
import { firstPages } from "../model/address.js";
import { Link, Some } from "./links.js";
import { Icon } from "./parts.js";
import { ageOf, clusterOf } from "./words.js";

export function UnseenClusters({ clusters }: { clusters: readonly ClusterSummary[] }): VNode | null {
  if (clusters.length === 0) return null;
  return (
    <section class="unseen" aria-label="Clusters not in sync">
      <Some of={clusters} atFirst={3} noun="clusters">
        {(cluster) => <UnseenCluster key={cluster.name} cluster={cluster} />}
      </Some>
      <p class="quiet">What runs there may be missing below.</p>
    </section>
  );
}

function UnseenCluster({ cluster: { name, state, message, lastContact } }: { cluster: ClusterSummary }): VNode {
  return (
    <p class="entry">
      <Icon of="unknown" />
      <span>
        <Link to={{ cluster: name, ...firstPages }} title={visible(name)}>
          {clusterOf(name)}
        </Link>{" "}
        <strong>is {state}</strong>
        {lastContact && `, last heard ${ageOf(lastContact, name)} ago`}
        <span class="quiet">{message && ` · ${visible(message)}`}</span>
      </span>
    </p>
  );
}
