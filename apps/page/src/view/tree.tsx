import { refKey, visible, type Cause, type Explanation, type Ref, type StatusTree } from "@muster/api/fleet";
import type { VNode } from "preact";
import { ObjectLinks } from "./causes.js";
import { Logs } from "./log.js";
import { Age, Flags, Hint, Name, StateLabel } from "./parts.js";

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
    return (
      <li key={refKey(ref)}>
        <div class={isCause ? "node root-cause" : "node"}>
          <StateLabel state={state} wordless />
          <div>
            <div class="line">
              <Name of={ref} count={count} />
              {above && ref.namespace && ref.namespace !== above.namespace && (
                <span class="place">in {visible(ref.namespace)}</span>
              )}
              {children.length === 0 && <Age of={node} prefix="for " />}
              {above && <Flags status={node} />}
              {repeated && <span class="tag">as above</span>}
              {isCause && <strong class="tag">root cause</strong>}
            </div>
            {above && <p class="message">{visible(message)}</p>}
            {quoted && <Logs of={quoted} />}
          </div>
        </div>
        {children.length > 0 && <ul>{children.map((child) => branch(child, ref))}</ul>}
      </li>
    );
  }

  return <ul class="tree">{branch({ ...explanation, count: 1, repeated: false })}</ul>;
}

export function NextSteps({ causes }: { causes: readonly Cause[] }): VNode {
  const hints = [...new Set(causes.map(({ hint }) => hint))].filter(Boolean).slice(0, mostHints);
  const others = new Map(causes.flatMap(({ alsoBlocks }) => alsoBlocks).map((ref) => [refKey(ref), ref]));
  return (
    <>
      {hints.length > 0 && (
        <section>
          <h3>Next</h3>
          {hints.map((hint) => (
            <Hint key={hint} text={hint} />
          ))}
        </section>
      )}
      {others.size > 0 && (
        <section>
          <h3>Also blocked</h3>
          <ObjectLinks refs={[...others.values()]} />
        </section>
      )}
    </>
  );
}
