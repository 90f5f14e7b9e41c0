import { refKey, visible, type Explanation } from "@muster/api/fleet";
import type { VNode } from "preact";
import { productOf } from "./gpus.js";
import { Link } from "./links.js";
import { Name } from "./parts.js";
import { counted } from "./words.js";

/** A node's GPUs, and what runs on it. */
export function NodeUse({ explanation: { gpus = [], workloads = [] } }: { explanation: Explanation }): VNode | null {
  if (gpus.length + workloads.length === 0) return null;
  return (
    <section class="node-use">
      <h3>On this node</h3>
      {gpus.map((one) => (
        <p key={`${one.product} ${one.resource}`}>
          <b>
            {one.total} × {productOf(one)}:
          </b>{" "}
          {one.inUse} in use, {one.free} free, {one.lost} lost{one.unhealthy > 0 && `; ${one.unhealthy} unhealthy`}
        </p>
      ))}
      <ul>
        {workloads.map(({ ref, pods, gpus }) => (
          <li key={refKey(ref)} class="line">
            <Link to={{ open: ref }}>
              <Name of={ref} />
            </Link>
            <span class="place">
              in {visible(ref.namespace)}: {counted(pods, "pod")}
              {gpus > 0 && `, ${counted(gpus, "GPU")}`}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
