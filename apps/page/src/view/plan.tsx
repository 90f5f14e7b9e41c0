import { refKey, visible, type Change, type PagePlan, type PlanNote, type Ref } from "@muster/api/fleet";
import type { VNode } from "preact";
import { Name } from "./parts.js";
import { Message } from "./text.js";
import { counted, isSame } from "./words.js";

export function PendingChanges({ plan, subject }: { plan: PagePlan; subject: Ref }): VNode {
  const part = (isOwn: boolean): VNode[] => [
    ...plan.notes.filter(({ ref }) => isSame(ref, subject) === isOwn).map(noteItem),
    ...plan.changes.filter((change) => isSame(change.subject, subject) === isOwn).map(changeItem),
  ];
  const [own, others] = [part(true), part(false)];
  return (
    <div class="plan">
      {plan.unsynced.length > 0 && <p class="note">Muster could not see all that the cluster's plan depends on.</p>}
      {own.length > 0 ? <ul>{own}</ul> : <p class="quiet">None for this object.</p>}
      {others.length > 0 && (
        <details>
          <summary>
            For other objects {subject.namespace ? `in ${visible(subject.namespace)}` : "without a namespace"} (
            {others.length})
          </summary>
          <ul>{others}</ul>
        </details>
      )}
      {plan.omitted > 0 && (
        <p class="quiet">
          <code>muster plan</code> lists {counted(plan.omitted, "more change")}.
        </p>
      )}
    </div>
  );
}

function Subject({ of: ref }: { of: Ref }): VNode {
  return (
    <span>
      <Name of={ref} />
      {ref.namespace && <span class="place"> in {visible(ref.namespace)}</span>}
    </span>
  );
}

function noteItem({ controller, ref, reason, message }: PlanNote): VNode {
  return (
    <li key={`${controller} ${refKey(ref)} ${reason}`} class="note">
      <div class="line">
        <strong class="class">{visible(reason)}</strong>
        <Subject of={ref} />
        <span class="tag">{visible(controller)}</span>
      </div>
      <Message text={message} />
    </li>
  );
}

const lineLooks: Partial<Record<string, string>> = { "+": "added", "-": "removed" };

function changeItem({ action, controller, ref, summary, held, managed, diff }: Change): VNode {
  const lines = diff.split("\n").slice(0, -1);
  return (
    <li key={refKey(ref)}>
      <div class="line">
        <strong>{action}</strong>
        <Subject of={ref} />
        <span class="tag">
          {visible(controller)}
          {!managed && " is off: nothing will be written"}
        </span>
      </div>
      <Message text={summary} />
      {held && <p class="note">Held: {visible(held)}</p>}
      {lines.length > 0 && (
        <details>
          <summary>Difference ({counted(lines.length, "line")})</summary>
          <pre class="diff">
            {lines.map((line) => (
              <span class={lineLooks[line.charAt(0)]}>{visible(`${line.charAt(0)} ${line.slice(1)}`)}</span>
            ))}
          </pre>
        </details>
      )}
    </li>
  );
}
