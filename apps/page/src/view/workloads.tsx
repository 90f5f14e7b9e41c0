import { visible, type Status } from "@muster/api/fleet";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fleet, isLive, user } from "../connection.js";
import { address } from "../location.js";
import { firstPages, noFilters } from "../model/address.js";
import type { Workload } from "../model/cache.js";
import { worstFirst, type Overview, type Row } from "../model/overview.js";
import { pageOf } from "../model/paging.js";
import { useArrowKeys } from "./arrow-keys.js";
import { Link, Pager } from "./links.js";
import { Age, current, Flags, Serving, StateLabel } from "./parts.js";
import { clusterOf, figure, gistOf, nameOf, placeOf } from "./words.js";

const rowsPerPage = 25;
/** Of the clusters where something is wrong, and of the others. */
const [troubledAtFirst, soundAtFirst] = [4, 3];
const cellsPerClick = 50;

export function Workloads({ overview }: { overview: Overview }): VNode {
  const rows = pageOf(overview.rows, address.value.rows, rowsPerPage);
  const keys = useArrowKeys();
  return (
    <section aria-labelledby="workloads">
      <div class="heading">
        <h2 id="workloads">Workloads</h2>
        <Pager page={rows} list="rows" noun="rows" />
      </div>
      {rows.total === 0 ? (
        <Empty />
      ) : (
        <table role="grid" aria-labelledby="workloads" class="table workloads" {...keys}>
          <thead>
            <tr>
              <th scope="col">Workload</th>
              <th scope="col" class="tally">
                {isLive.value ? "Ready in" : "Was ready in"}
              </th>
              <th scope="col">Clusters, worst first</th>
            </tr>
          </thead>
          <tbody>
            {rows.items.map((row) => (
              <WorkloadRow key={row.key} row={row} />
            ))}
          </tbody>
        </table>
      )}
      {rows.last > 1 && <Pager page={rows} list="rows" noun="rows" isBelow />}
    </section>
  );
}

function Empty(): VNode {
  if (fleet.value?.cache.workloads.size !== 0) {
    return (
      <p class="empty">
        Nothing matches. <Link to={{ ...noFilters, ...firstPages }}>Clear the filters</Link>
      </p>
    );
  }
  return (
    <p class="empty">
      No Dynamo graph, PodCliqueSet, LeaderWorkerSet or other top-level object was found.
      {user.value && ` This may be a matter of rights: only what ${visible(user.value)} may see is listed.`}
    </p>
  );
}

const isSound = ({ status, traits }: Workload): boolean => status.ready && traits.length === 1;

function WorkloadRow({ row: { ref, shown, ready, total } }: { row: Row }): VNode {
  const [more, setMore] = useState(0);
  const sorted = worstFirst(shown);
  const troubled = sorted.filter((one) => !isSound(one));
  const namesAll = troubled.length < troubledAtFirst && shown.length <= soundAtFirst;
  const most = more + (namesAll ? shown.length : Math.min(troubled.length, troubledAtFirst));
  const [moreTroubled, left] = [troubled.length - most, shown.length - most];
  const worst = troubled[0]?.status;
  return (
    <tr>
      <th scope="row">
        <span class="name">{visible(ref.name)}</span>
        <span class="about">
          {ref.namespace && <span class="namespace">{visible(ref.namespace)}</span>} {visible(ref.kind)}
        </span>
      </th>
      <td class="tally" data-heading={`${current("ready").word} in`}>
        {figure(ready)} of {figure(total)}
      </td>
      <td>
        <div class="cells">
          {sorted.slice(0, most).map(({ status }) => (
            <Cell key={status.ref.cluster} status={status} />
          ))}
          {(left > 0 || more > 0) && (
            <button
              class="plain"
              tabIndex={-1}
              aria-expanded={left <= 0}
              onClick={() => setMore(left > 0 ? more + cellsPerClick : 0)}
            >
              {moreTroubled > 0 && `${figure(left)} more`}
              {moreTroubled <= 0 &&
                left > 0 &&
                `${current("ready").word} in ${figure(left)}${most > 0 ? " more" : " clusters"}`}
              {left <= 0 && "Show fewer"}
            </button>
          )}
        </div>
        {worst && <p class="gist">{troubleOf(worst)}</p>}
      </td>
    </tr>
  );
}

/** For one line, which the long name of the workload's own pod would fill. */
function troubleOf(status: Status): string {
  const { ref, ready, blocker, warnings, drift } = status;
  if (ready) return visible(warnings[0] ?? (drift ? "Its own status still says not ready" : status.message));
  return blocker?.ref.kind === "Pod" && blocker.ref.namespace === ref.namespace
    ? visible(blocker.message)
    : gistOf(status);
}

function Cell({ status }: { status: Status }): VNode {
  const { ref, state, ready, lastKnown } = status;
  return (
    <Link
      to={{ open: ref }}
      class={`cell ${current(state).look}`}
      title={`${nameOf(ref)} in ${placeOf(ref)}\n${gistOf(status)}`}
      tabIndex={-1}
    >
      <StateLabel state={state} wordless={ready && isLive.value} />
      <span class="cluster">{clusterOf(ref.cluster)}</span>
      <Serving of={status} />
      {lastKnown ? <span class="age">was {lastKnown.state}</span> : !ready && <Age of={status} />}
      <Flags status={status} />
    </Link>
  );
}
