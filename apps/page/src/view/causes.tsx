import { refKey, visible, type FleetCause, type Ref } from "@muster/api/fleet";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { address } from "../location.js";
import type { Overview } from "../model/overview.js";
import { pageOf } from "../model/paging.js";
import { Logs } from "./log.js";
import { Hint, Link, Name, Pager, StateLabel } from "./parts.js";
import { figure, placeOf } from "./words.js";

const causesPerPage = 4;
const linksAtFirst = 4;
const linksPerClick = 50;

export function Causes({ overview: { causes, unexplained } }: { overview: Overview }): VNode | null {
  const page = pageOf(causes, address.value.causes, causesPerPage);
  const [failed] = unexplained;
  if (causes.length === 0 && !failed) return null;
  return (
    <section aria-labelledby="causes">
      <div class="heading">
        <h2 id="causes">Root causes</h2>
        <Pager page={page} list="causes" noun="causes" />
      </div>
      {failed && (
        <p class="warning">
          The causes in {visible(failed.cluster)}
          {unexplained.length > 1 && ` and ${figure(unexplained.length - 1)} more`} are missing:{" "}
          {visible(failed.failure ?? "")}
        </p>
      )}
      <ol class="causes">
        {page.items.map((cause) => (
          <Cause key={`${refKey(cause.ref)} ${cause.reason}`} cause={cause} />
        ))}
      </ol>
    </section>
  );
}

function Cause({ cause }: { cause: FleetCause }): VNode {
  const { ref, state, count, message, hint, blocks, waitsForCapacity } = cause;
  return (
    <li>
      <div class="weight">
        <span>blocks</span> <b>{figure(blocks.length)}</b>
      </div>
      <div class="story">
        <div class="line">
          <StateLabel state={state} />
          <h3>
            <Link to={{ open: blocks[0] }}>
              <Name of={ref} count={count} />
            </Link>
          </h3>
          <span class="place">{placeOf(ref)}</span>
          {waitsForCapacity && <span class="tag">waits for capacity</span>}
        </div>
        <p class="message">{visible(message)}</p>
        <Logs of={cause} />
        <ObjectLinks refs={blocks} />
      </div>
      <Hint text={hint} />
    </li>
  );
}

export function ObjectLinks({ refs }: { refs: readonly Ref[] }): VNode {
  const [most, setMost] = useState(linksAtFirst);
  return (
    <div class="links">
      {refs.slice(0, most).map((ref) => (
        <Link key={refKey(ref)} to={{ open: ref }} title={placeOf(ref)}>
          <Name of={ref} />
        </Link>
      ))}
      {refs.length > most && (
        <button class="plain" onClick={() => setMost(most + linksPerClick)}>
          and {figure(refs.length - most)} more
        </button>
      )}
    </div>
  );
}
