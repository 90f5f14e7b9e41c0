import type { VNode } from "preact";
import type { Overview } from "../model/overview.js";
import { ObjectLinks, Some } from "./links.js";
import { Icon } from "./parts.js";
import { Message } from "./text.js";

export function Warnings({ overview: { warnings } }: { overview: Overview }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <section aria-labelledby="warnings">
      <div class="heading">
        <h2 id="warnings">Warnings</h2>
      </div>
      <div class="warnings">
        <Some of={warnings} atFirst={2} noun="warnings">
          {({ text, refs }) => (
            <div key={text} class="entry">
              <Icon of="warning" />
              <div>
                <Message text={text} />
                <ObjectLinks refs={refs} />
              </div>
            </div>
          )}
        </Some>
      </div>
    </section>
  );
}
