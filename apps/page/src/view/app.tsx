import { refKey } from "@muster/api/fleet";
import { computed, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { fleet, isLive, link } from "../connection.js";
import { address } from "../location.js";
import { firstPages, formatAddress, parseAddress } from "../model/address.js";
import { overviewOf, type Overview } from "../model/overview.js";
import { Causes } from "./causes.js";
import { Detail } from "./detail.js";
import { FilterBar, TraitToggles } from "./filters.js";
import { Grid } from "./grid.js";
import { LinkState, Outage } from "./link-state.js";
import { SignIn, SignOut } from "./sign-in.js";
import { UnseenClusters } from "./unseen.js";
import { counted, figure } from "./words.js";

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
        {fleet.value && <FilterBar />}
        <div class="session">
          <LinkState />
          <SignOut />
        </div>
      </header>
      <main>
        <Outage />
        {link.value.type === "refused" ? <SignIn {...link.value} /> : <FirstScreen />}
        {open && fleet.value && <Detail key={refKey(open)} subject={open} />}
      </main>
    </>
  );
}

function FirstScreen(): VNode {
  const shown = overview.value;
  if (!shown) return <h1 class="waiting">Waiting for the fleet…</h1>;
  return (
    <>
      <div class="summary">
        <h1>
          {!isLive.value && "Last heard: "}
          {headlineOf(shown)}
        </h1>
        <TraitToggles counts={shown.counts} />
      </div>
      <UnseenClusters clusters={shown.unseen} />
      <Causes overview={shown} />
      <Grid overview={shown} />
    </>
  );
}

/** "All" is said only of what can be seen in full. */
function headlineOf({ matching, notReady, unseen }: Overview): string {
  const workloads = counted(matching, filters.value ? "matching workload" : "workload");
  const blind = unseen.length > 0 ? `, ${counted(unseen.length, "cluster")} not in sync` : "";
  if (matching === 0) return `No ${filters.value ? "matching " : ""}workloads${blind}`;
  if (notReady > 0) return `${figure(notReady)} of ${workloads} not ready${blind}`;
  return `${blind || matching === 1 ? "" : "All "}${workloads} ready${blind}`;
}
