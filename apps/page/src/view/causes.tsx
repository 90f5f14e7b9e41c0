import { describeDifferences, refKey, visible } from "@muster/api/fleet";
import type { Explanation, Ref, Rollout } from "@muster/api/fleet";
import type { VNode } from "preact";
import { fleet } from "../connection.js";
import { address } from "../location.js";
import { classOf, isHidden, lastVisible, ownFault, type ShownCause } from "../model/causes.js";
import type { Overview } from "../model/overview.js";
import { pageOf } from "../model/paging.js";
import { Link, ObjectLinks, Pager } from "./links.js";
import { Logs } from "./log.js";
import { Name, Place, StateLabel } from "./parts.js";
import { Folded, Hint, Message } from "./text.js";
import { about, useAnswer } from "./use-answer.js";
import { ageOf, clusterOf, counted, figure, hiddenCause, nameOf } from "./words.js";

const causesPerPage = 4;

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
        <p class="note">
          The causes in {clusterOf(failed.cluster)}
          {unexplained.length > 1 && ` and ${figure(unexplained.length - 1)} more`} are missing:{" "}
          {visible(failed.failure ?? "")}
        </p>
      )}
      <ol class="causes">
        {page.items.map((cause) => {
          const { ref, reason, blocks } = cause.whole;
          const [workload = ref] = blocks;
          return <Cause key={`${refKey(ref)} ${reason} ${refKey(workload)}`} cause={cause} workload={workload} />;
        })}
      </ol>
    </section>
  );
}

/** `workload` is one that it blocks. Its explanation says what changed, and which of several alike pods is its own. */
function Cause({ cause: { whole, parts }, workload }: { cause: ShownCause; workload: Ref }): VNode {
  const [first] = parts;
  const { value: explanation, failure } = useAnswer<Explanation>(about("explain", workload), first.message, 20_000);
  const own = first.mayBeAnothers ? explanation && ownFault(first, explanation) : first;
  const shown = isHidden(first) ? explanation && lastVisible(explanation) : own;
  const count = whole.count - first.count + (shown && "count" in shown ? shown.count : 1);
  const clusters = new Set(parts.map(({ ref }) => ref.cluster)).size;
  const down = whole.blocks.filter((ref) => fleet.value?.cache.workloads.get(refKey(ref))?.traits.includes("down"));
  return (
    <li>
      <div class="weight">
        <span>blocks</span> <b>{figure(whole.blocks.length)}</b>
        {down.length > 0 && <span class="down">{figure(down.length)} down</span>}
      </div>
      <div class="story">
        <div class="line">
          <StateLabel state={first.state} />
          {!isHidden(first) && <strong class="class">{visible(classOf(own ?? first))}</strong>}
          <h3>
            {shown ? (
              <Link to={{ open: shown.ref }}>
                <Name of={shown.ref} count={count} />
              </Link>
            ) : (
              `Behind ${nameOf(workload)}`
            )}
          </h3>
          <p>
            <Place of={shown?.ref ?? workload} />
            {clusters > 1 && <b> and {counted(clusters - 1, "more cluster")}</b>}
          </p>
          {first.waitsForCapacity && <span class="tag">waits for capacity</span>}
        </div>
        {shown && <Message text={shown.message} />}
        {!shown && failure && <p class="note">{visible(failure)}</p>}
        {isHidden(first) && <p class="quiet">{hiddenCause}.</p>}
        {own && <Logs of={own} />}
        {explanation?.rollouts?.[0] && <Changed rollout={explanation.rollouts[0]} />}
        <ObjectLinks refs={whole.blocks} cluster={first.ref.cluster} />
      </div>
      {own && <Hint text={own.hint} />}
    </li>
  );
}

function Changed({ rollout }: { rollout: Rollout }): VNode {
  const { ref, at } = rollout;
  return (
    <Folded>
      <p class="changed">
        <b>Changed{at && ` ${ageOf(at, ref.cluster)} ago`}</b> <span class="quiet">in {nameOf(ref)}:</span>{" "}
        {visible(describeDifferences(rollout).join("; "))}
      </p>
    </Folded>
  );
}
