import { describeDifferences, describeRollout, refKey, visible, type Rollout } from "@muster/api/fleet";
import type { VNode } from "preact";
import { Name } from "./parts.js";
import { Hint } from "./text.js";
import { ageOf, timeOf } from "./words.js";

export function WhatChanged({ rollouts }: { rollouts: readonly Rollout[] }): VNode {
  return (
    <section>
      <h3>What changed</h3>
      {rollouts.map((rollout) => (
        <div key={refKey(rollout.ref)} class="rollout">
          <div class="line">
            <Name of={rollout.ref} />
            <span class="place">in {visible(rollout.ref.namespace)}</span>
            {rollout.at && (
              <span class="age" title={timeOf(rollout.at)}>
                {ageOf(rollout.at, rollout.ref.cluster)} ago
              </span>
            )}
          </div>
          <p class="message">{visible(describeRollout(rollout).join(", "))}</p>
          <ul>
            {describeDifferences(rollout).map((line) => (
              <li key={line}>
                <code>{visible(line)}</code>
              </li>
            ))}
          </ul>
          <p class="quiet">To go back:</p>
          <Hint text={rollout.undo} />
        </div>
      ))}
    </section>
  );
}
