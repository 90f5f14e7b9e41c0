import { refKey } from "@muster/api/fleet";
import { computed, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { fleet, isLive, link } from "../connection.js";
import { address } from "../location.js";
import { firstPages, formatAddress, parseAddress } from "../model/address.js";
import { overviewOf, type Overview } from "../model/overview.js";
import { Causes } from "./causes.js";
import { Detail } from "./detail.js";
import { Down } from "./down.js";
import { FilterBar, TraitToggles } from "./filters.js";
import { Gpus } from "./gpus.js";
import { LinkState, Outage } from "./link-state.js";
import { Link } from "./links.js";
import { Session, SignIn } from "./sign-in.js";
import { UnseenClusters } from "./unseen.js";
import { Warnings } from "./warnings.js";
import { counted, figure } from "./words.js";
import { Workloads } from "./workloads.js";

/** As text, so that turning a page or opening an object recomputes nothing. */
const filters = computed(() => formatAddress({ ...address.value, ...firstPages, open: undefined }));
const overview = computed(() => fleet.value && overviewOf(fleet.value.cache, parseAddress(filters.value)));

export function App(): VNode {
  useSignalEffect(() => {
    document.title = isLive.value && overview.value ? `${headlineOf(overview.value)} · Muster` : "Muster";
  });
  const { open } = address.value;
  return (
    <>
      <header class="top">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width="18" height="18" />
          Muster
        </a>
        {fleet.value && <Views />}
        {fleet.value && <FilterBar />}
        <div class="session">
          <LinkState />
          <Session />
        </div>
      </header>
      <main>
        <Outage />
        {link.value.type === "refused" ? <SignIn {...link.value} /> : <Screen />}
        {open && fleet.value && <Detail key={refKey(open)} subject={open} />}
      </main>
    </>
  );
}

function Views(): VNode {
  return (
    <nav aria-label="Views">
      {(["", "gpus"] as const).map((view) => (
        // A search for a workload would find no GPU, nor the other way round.
        <Link
          key={view}
          to={{ view, q: "", ...firstPages }}
          aria-current={view === address.value.view ? "page" : undefined}
        >
          {view ? "GPUs" : "Workloads"}
        </Link>
      ))}
    </nav>
  );
}

function Screen(): VNode {
  const shown = overview.value;
  if (!shown) return <h1 class="waiting">Waiting for the fleet…</h1>;
  if (address.value.view === "gpus") return <Gpus overview={shown} />;
  return (
    <>
      <div class="summary">
        <div>
          <h1>
            {!isLive.value && "Last heard: "}
            {headlineOf(shown)}
          </h1>
          {shown.inStates !== undefined && <p class="quiet">Showing {figure(shown.inStates)} of them, by state</p>}
        </div>
        <TraitToggles counts={shown.counts} />
      </div>
      <UnseenClusters clusters={shown.unseen} />
      <Down overview={shown} />
      <Causes overview={shown} />
      <Warnings overview={shown} />
      <Workloads overview={shown} />
    </>
  );
}

/** A filter on states does not change it, and "all" is said only of what can be seen in full. */
function headlineOf({ matching, counts, isNarrowed, unseen }: Overview): string {
  const workloads = counted(matching, isNarrowed ? "matching workload" : "workload");
  const blind = unseen.length > 0 ? `, ${counted(unseen.length, "cluster")} not in sync` : "";
  const [ready, down, warned] = [counts.get("ready") ?? 0, counts.get("down"), counts.get("warning")];
  if (matching === 0) return `No ${isNarrowed ? "matching " : ""}workloads${blind}`;
  if (ready < matching)
    return `${figure(matching - ready)} of ${workloads} not ready${down ? `, ${figure(down)} down` : ""}${blind}`;
  return `${blind || matching === 1 ? "" : "All "}${workloads} ready${warned ? `, ${figure(warned)} with warnings` : ""}${blind}`;
}
