import { visible, type ClusterSummary, type Status } from "@muster/api/fleet";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { fleet, isLive } from "../connection.js";
import { address } from "../location.js";
import { firstPages, noFilters, traitsOf } from "../model/address.js";
import { columnsOf, type Overview, type Row } from "../model/overview.js";
import { pageOf } from "../model/paging.js";
import { Age, current, Flags, Icon, Link, Pager, Serving, StateLabel } from "./parts.js";
import { useArrowKeys } from "./arrow-keys.js";
import { figure, gistOf, nameOf, placeOf, servingOf, timeOf } from "./words.js";

const rowsPerPage = 25;
const columnsPerPage = 24;

const windowWidth = signal(innerWidth);
addEventListener("resize", () => (windowWidth.value = innerWidth));

/** By the room for each column: words in the cells, or only shapes, or shapes under upright headings. */
function layoutFor(columns: number): "wordy" | "dense" | "dense upright" {
  const room = (Math.min(windowWidth.value, 1440) - 460) / columns;
  if (room >= 190 || columns === 1) return "wordy";
  return room >= 110 ? "dense" : "dense upright";
}

export function Grid({ overview }: { overview: Overview }): VNode {
  const rows = pageOf(overview.rows, address.value.rows, rowsPerPage);
  const columns = pageOf(columnsOf(rows.items, overview.unseen), address.value.columns, columnsPerPage);
  const layout = layoutFor(columns.total);
  const clusters = columns.items.map((name) => ({ name, summary: fleet.value?.cache.clusters.get(name) }));
  const keys = useArrowKeys();

  return (
    <section aria-labelledby="workloads">
      <div class="heading">
        <h2 id="workloads">Workloads</h2>
        <Pager page={columns} list="columns" noun="clusters" />
        <Pager page={rows} list="rows" noun="rows" />
      </div>
      {rows.total === 0 ? (
        <Empty />
      ) : (
        <div class="scroller">
          <table role="grid" aria-labelledby="workloads" class={`grid ${layout}`} {...keys}>
            <thead>
              <tr>
                <th scope="col">Workload</th>
                <th scope="col" class="tally">
                  {isLive.value ? "Ready" : "Was ready"}
                </th>
                {clusters.map((cluster) => (
                  <ClusterHeading key={cluster.name} {...cluster} />
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.items.map((row) => (
                <tr key={row.key}>
                  <RowHeading row={row} />
                  {clusters.map(({ name, summary }) => (
                    <Cell key={name} status={row.cells.get(name)} cluster={summary} isDense={layout !== "wordy"} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

function Empty(): VNode {
  return fleet.value?.cache.workloads.size === 0 ? (
    <p class="empty">No Dynamo graph, PodCliqueSet, LeaderWorkerSet or other top-level object was found.</p>
  ) : (
    <p class="empty">
      Nothing matches. <Link to={{ ...noFilters, ...firstPages }}>Clear the filters</Link>
    </p>
  );
}

const isUnseen = (cluster: ClusterSummary | undefined): cluster is ClusterSummary =>
  cluster !== undefined && cluster.state !== "synced";

function ClusterHeading({ name, summary }: { name: string; summary: ClusterSummary | undefined }): VNode {
  return (
    <th scope="col" class={isUnseen(summary) ? "cluster blind" : "cluster"}>
      <Link to={{ cluster: name, ...firstPages }} title={visible(name)} tabIndex={-1}>
        <span class="name">{visible(name)}</span>
        {isUnseen(summary) && <span class="note">{summary.state}</span>}
        {summary?.takenAt && <span class="note dump">dump of {timeOf(summary.takenAt)}</span>}
      </Link>
    </th>
  );
}

function RowHeading({ row: { ref, cells, standing } }: { row: Row }): VNode {
  return (
    <>
      <th scope="row" title={nameOf(ref)}>
        <span class="name">{visible(ref.name)}</span>{" "}
        <span class="kind">{visible([ref.kind, ref.namespace].filter(Boolean).join(" · "))}</span>
      </th>
      <td class="tally">
        {figure(cells.size - standing.notReady)}/{figure(cells.size)}
      </td>
    </>
  );
}

interface CellProps {
  readonly status: Status | undefined;
  readonly cluster: ClusterSummary | undefined;
  readonly isDense: boolean;
}

function Cell({ status, cluster, isDense }: CellProps): VNode {
  // What cannot be seen is not known to be absent.
  if (!status) return <td class={isUnseen(cluster) ? "blind" : undefined} />;
  const { ref, state, lastKnown } = status;
  const { look, word } = current(state);
  const flags = traitsOf(status).slice(1);
  const label = `${nameOf(ref)} in ${placeOf(ref)}: ${[word, ...flags, isLive.value && servingOf(status)].filter(Boolean).join(", ")}`;
  return (
    <td class={isUnseen(cluster) ? "blind" : undefined}>
      <Link
        to={{ open: ref }}
        class={`cell ${look}`}
        aria-label={isDense ? label : undefined}
        title={`${label}\n${gistOf(status)}`}
        tabIndex={-1}
      >
        {isDense ? (
          [look, ...flags].map((trait) => <Icon key={trait} of={trait} />)
        ) : (
          <>
            <StateLabel state={state} />
            {lastKnown ? <span class="age">was {lastKnown.state}</span> : <Age of={status} />}
            <Flags status={status} />
            <Serving of={status} />
          </>
        )}
      </Link>
    </td>
  );
}
