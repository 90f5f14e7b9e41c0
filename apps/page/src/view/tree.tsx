import { refKey, visible, type Cause, type Explanation, type Ref, type StatusTree } from "@muster/api/fleet";
import type { VNode } from "preact";
import { classOf, isHidden } from "../model/causes.js";
import { Link, ObjectLinks } from "./links.js";
import { Logs } from "./log.js";
import { Age, Flags, Name, StateLabel } from "./parts.js";
import { Hint, Message } from "./text.js";
import { hiddenCause, isSame } from "./words.js";

const mostHints = 5;

export function Tree({ explanation }: { explanation: Explanation }): VNode {
  const causes = new Set(explanation.rootCauses.flatMap(({ ref, alike }) => [ref, ...alike]).map(refKey));
  /** Each log is shown once, under the first node that it speaks for. */
  const unquoted = new Set(explanation.rootCauses);

  function branch(node: StatusTree, above?: Ref): VNode {
    const { ref, state, count, message, repeated, children } = node;
    const isCause = causes.has(refKey(ref));
    const quoted = [...unquoted].find((cause) =>
      [cause.ref, ...cause.alike].some((one) => refKey(one) === refKey(ref)),
    );
    if (quoted) unquoted.delete(quoted);
    const name = <Name of={ref} count={count} />;
    return (
      <li key={refKey(ref)}>
        <div class={isCause && !isHidden(node) ? "node root-cause" : "node"}>
          <StateLabel state={state} wordless />
          <div>
            {isHidden(node) ? (
              <p class="quiet">{hiddenCause}.</p>
            ) : (
              <>
                <div class="line">
                  {above ? <Link to={{ open: ref }}>{name}</Link> : name}
                  {above && ref.namespace && ref.namespace !== above.namespace && (
                    <span class="place">in {visible(ref.namespace)}</span>
                  )}
                  {children.length === 0 && <Age of={node} prefix="for " />}
                  {above && <Flags status={node} />}
                  {repeated && <span class="tag">as above</span>}
                  {isCause && <strong class="tag">root cause</strong>}
                </div>
                {above && <Message text={message} />}
              </>
            )}
            {quoted && <Logs of={quoted} />}
          </div>
        </div>
        {children.length > 0 && <ul>{children.map((child) => branch(child, ref))}</ul>}
      </li>
    );
  }

  return <ul class="tree">{branch({ ...explanation, count: 1, repeated: false })}</ul>;
}

export function NextSteps({ causes }: { causes: readonly Cause[] }): VNode | null {
  const steps = causes.filter(({ hint }, at) => hint && causes.findIndex((other) => other.hint === hint) === at);
  if (steps.length === 0) return null;
  return (
    <section class="next">
      <h3>Next</h3>
      {steps.slice(0, mostHints).map((cause) => (
        <div key={cause.hint}>
          {!isHidden(cause) && (
            <p class="line">
              <strong class="class">{visible(classOf(cause))}</strong>
              <Name of={cause.ref} count={cause.count} />
            </p>
          )}
          <Hint text={cause.hint} />
        </div>
      ))}
    </section>
  );
}

export function AlsoBlocked({ explanation: { ref, rootCauses } }: { explanation: Explanation }): VNode | null {
  const others = new Map(rootCauses.flatMap(({ alsoBlocks }) => alsoBlocks).map((other) => [refKey(other), other]));
  if (others.size === 0) return null;
  const isCause = rootCauses.every((cause) => isSame(cause.ref, ref));
  return (
    <section>
      <h3>{isCause ? "Blocked by this" : "Also blocked"}</h3>
      <ObjectLinks refs={[...others.values()]} cluster={ref.cluster} />
    </section>
  );
}
