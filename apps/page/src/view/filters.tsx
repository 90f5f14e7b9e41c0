import { visible } from "@muster/api/fleet";
import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { fleet } from "../connection.js";
import { address, filterBy } from "../location.js";
import { traits, type Trait } from "../model/address.js";
import { Flag, StateLabel } from "./parts.js";
import { figure } from "./words.js";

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

  return (
    <div role="search" class="filters">
      <input
        ref={input}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder="Search names, messages, labels  ( / )"
        spellcheck={false}
        value={address.value.q}
        onInput={({ currentTarget }) => filterBy({ q: currentTarget.value }, "replaceState")}
      />
      <Choice field="cluster" label="Cluster" />
      <Choice field="namespace" label="Namespace" />
      <Choice field="kind" label="Kind" />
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
          {visible(value)}
        </option>
      )),
    [known, chosen],
  );
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => filterBy({ [field]: currentTarget.value })}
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

/** They are also the key to the grid's shapes. */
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
            {trait === "drift" || trait === "flapping" ? <Flag of={trait} /> : <StateLabel state={trait} />}{" "}
            <b>{figure(counts.get(trait) ?? 0)}</b>
          </button>
        ))}
    </div>
  );
}
