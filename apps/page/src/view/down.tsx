import { visible, type Status } from "@muster/api/fleet";
import type { VNode } from "preact";
import { fleet, isLive } from "../connection.js";
import { classOf, isHidden } from "../model/causes.js";
import { worstFirst, type Overview, type Row } from "../model/overview.js";
import { downRank, isDown } from "../model/traits.js";
import { Link, Some } from "./links.js";
import { Age } from "./parts.js";
import { clusterOf, figure, gistOf, isSame, placeOf } from "./words.js";

/** What cannot answer at all, and whether another cluster still can. */
export function Down({ overview }: { overview: Overview }): VNode | null {
  const rows = overview.rows.filter(({ worst }) => worst === downRank);
  if (rows.length === 0) return null;
  return (
    <section aria-labelledby="down">
      <div class="heading">
        <h2 id="down">{isLive.value ? "Down" : "Was down"}</h2>
      </div>
      <div class={isLive.value ? "outages down" : "outages unknown"}>
        <Some of={rows} atFirst={5} noun="workloads">
          {(row) => <Outage key={row.key} row={row} />}
        </Some>
      </div>
    </section>
  );
}

function Outage({ row: { ref, shown, down, total } }: { row: Row }): VNode {
  const statuses = worstFirst(shown)
    .map(({ status }) => status)
    .filter(isDown);
  const reasons = new Set(statuses.map(reasonOf));
  return (
    <div class="entry">
      <div class="line">
        <h3 class="name">
          <Link to={{ open: statuses[0]?.ref }}>{visible(ref.name)}</Link>
        </h3>
        <span class="about">{visible(ref.namespace)}</span>
      </div>
      <p class={down < total ? "extent" : "extent everywhere"}>{extentOf(down, total)}</p>
      <div class="links">
        <Some of={statuses} atFirst={1}>
          {(status) => (
            <Link
              key={status.ref.cluster}
              to={{ open: status.ref }}
              title={`${placeOf(status.ref)}\n${gistOf(status)}`}
            >
              <span class="cluster">{clusterOf(status.ref.cluster)}</span>{" "}
              <span class="unbroken">
                <span class="share">
                  {figure(status.serving?.ready ?? 0)} of {figure(status.serving?.desired ?? 0)} ready
                </span>{" "}
                <Age of={status} />
              </span>
            </Link>
          )}
        </Some>
      </div>
      <p class="reasons">{visible([...reasons].join(", "))}</p>
    </div>
  );
}

/** In the word that its cause has further down. */
function reasonOf({ ref, reason, blocker }: Status): string {
  if (!blocker || isHidden(blocker)) return reason;
  const cause = fleet.value?.cache.causes
    .get(ref.cluster)
    ?.causes.find((one) => one.reason === blocker.reason && one.blocks.some((other) => isSame(other, ref)));
  return cause ? classOf(cause) : blocker.reason;
}

function extentOf(down: number, total: number): string {
  if (down < total) return `in ${figure(down)} of ${figure(total)} clusters`;
  return total > 1 ? `in all ${figure(total)} clusters` : "in its only cluster";
}
