import { visible } from "@muster/api/fleet";
import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { fleet } from "../connection.js";
import { address, filterBy } from "../location.js";
import { states, traits, type Trait } from "../model/traits.js";
import { Flag, StateLabel } from "./parts.js";
import { clusterOf, figure } from "./words.js";

export function FilterBar(): VNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.select();
      input.current?.focus();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const isOfGpus = address.value.view === "gpus";

  return (
    <div role="search" class="filters">
      <input
        ref={input}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder={isOfGpus ? "Search clusters, products  ( / )" : "Search names, states, errors  ( / )"}
        spellcheck={false}
        value={address.value.q}
        onInput={({ currentTarget }) => filterBy({ q: currentTarget.value }, currentTarget)}
      />
      <Choice field="cluster" label="Cluster" />
      {!isOfGpus && <Choice field="namespace" label="Namespace" />}
      {!isOfGpus && <Choice field="kind" label="Kind" />}
    </div>
  );
}

type Field = "cluster" | "namespace" | "kind";

function Choice({ field, label }: { field: Field; label: string }): VNode {
  const chosen = address.value[field];
  // As text, so that a thousand options are redrawn only when they change.
  const known = useComputed(() => JSON.stringify(valuesOf(field))).value;
  const options = useMemo(
    () =>
      [...new Set([...(JSON.parse(known) as string[]), chosen])].filter(Boolean).map((value) => (
        <option key={value} value={value}>
          {field === "cluster" ? clusterOf(value) : visible(value)}
        </option>
      )),
    [known, chosen],
  );
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => filterBy({ [field]: currentTarget.value }, currentTarget)}
    >
      <option value="">All {field}s</option>
      {options}
    </select>
  );
}

function valuesOf(field: Field): string[] {
  const { workloads, clusters } = fleet.value?.cache ?? {};
  const values = new Set(field === "cluster" ? clusters?.keys() : []);
  for (const { status } of workloads?.values() ?? []) values.add(status.ref[field]);
  return [...values].sort();
}

/** They are also the key to the shapes. */
export function TraitToggles({ counts }: { counts: ReadonlyMap<Trait, number> }): VNode {
  const { show } = address.value;
  const toggle = (trait: Trait): void =>
    filterBy({ show: traits.filter((other) => show.includes(other) !== (other === trait)) });
  return (
    <div role="group" aria-label="Show only" class="toggles">
      {traits
        .filter((trait) => counts.has(trait) || show.includes(trait))
        .map((trait) => (
          <button key={trait} aria-pressed={show.includes(trait)} onClick={() => toggle(trait)}>
            <TraitLabel of={trait} /> <b>{figure(counts.get(trait) ?? 0)}</b>
          </button>
        ))}
    </div>
  );
}

function TraitLabel({ of }: { of: Trait }): VNode {
  const state = states.find((one) => one === of);
  return state ? <StateLabel state={state} /> : <Flag of={of} />;
}
