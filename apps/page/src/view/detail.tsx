import { refKey, visible, visibleLines } from "@muster/api/fleet";
import type { Explanation, History, PagePlan, Ref, Status } from "@muster/api/fleet";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fleet, isLive, now } from "../connection.js";
import { go } from "../location.js";
import { Absent, Deleted, Recreated } from "./deletion.js";
import { Outage } from "./link-state.js";
import { NodeUse } from "./node-use.js";
import { Age, Flags, Name, Serving, StateLabel } from "./parts.js";
import { PendingChanges } from "./plan.js";
import { WhatChanged } from "./rollouts.js";
import { Folded, Message } from "./text.js";
import { Timeline } from "./timeline.js";
import { AlsoBlocked, NextSteps, Tree } from "./tree.js";
import { about, useAnswer, type Answer } from "./use-answer.js";
import { placeOf, takenAtOf, timeOf } from "./words.js";

const close = (): void => go({ open: undefined });

export function Detail({ subject }: { subject: Ref }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed gives the focus back to the link that opened it.
    return () => element?.close();
  }, []);
  // A selection that is dragged out of the panel ends in a click on the backdrop too.
  const wasPressedOutside = useRef(false);
  const takenAt = takenAtOf(subject.cluster);

  return (
    <dialog
      ref={dialog}
      aria-labelledby="subject"
      onCancel={close}
      onPointerDown={({ target, currentTarget }) => (wasPressedOutside.current = target === currentTarget)}
      onClick={({ target, currentTarget }) => target === currentTarget && wasPressedOutside.current && close()}
    >
      <article>
        <header>
          <div>
            <p class="place">
              {placeOf(subject)}
              {takenAt && ` · dump of ${timeOf(takenAt)}`}
            </p>
            <h2 id="subject">
              <Name of={subject} />
            </h2>
          </div>
          <button aria-keyshortcuts="Escape" onClick={close}>
            Close
          </button>
        </header>
        <Outage />
        <Account subject={subject} />
      </article>
    </dialog>
  );
}

function Account({ subject }: { subject: Ref }): VNode {
  const streamed = fleet.value?.cache.workloads.get(refKey(subject))?.status;
  const explanation = useAnswer<Explanation>(about("explain", subject), streamed, 5000);
  const history = useAnswer<History>(about("history", subject), streamed, 5000);
  const planVersion = `${streamed?.state} ${streamed?.drift} ${streamed?.generation}`;
  const plan = useAnswer<PagePlan>(about("plan", subject), planVersion, 10_000);
  const status = streamed ?? explanation.value;
  const { value } = explanation;
  const seenAt = useRef<number | undefined>(undefined);
  if (status) seenAt.current = now.peek();
  const timeline = (
    <Part title="Timeline" answer={history}>
      {(past) => <Timeline history={past} />}
    </Part>
  );

  if (!streamed && history.value?.deletedAt) {
    return (
      <>
        <Deleted history={history.value} at={history.value.deletedAt} />
        {timeline}
      </>
    );
  }
  if (!streamed && explanation.isAbsent && history.failure)
    return <Absent why={explanation.failure ?? ""} seenAt={seenAt.current} />;
  return (
    <>
      {status && <Verdict status={status} />}
      {history.value && <Recreated history={history.value} />}
      {value && <NextSteps causes={value.rootCauses} />}
      {(!status?.ready || explanation.failure) && (
        <Part title="Why" answer={explanation}>
          {(tree) => <Tree explanation={tree} />}
        </Part>
      )}
      {value?.rollouts && <WhatChanged rollouts={value.rollouts} />}
      {value && <AlsoBlocked explanation={value} />}
      {value && <NodeUse explanation={value} />}
      {/* Only top-level objects, which are streamed, have a history. */}
      {streamed && timeline}
      {status && (
        <Part title="Pending changes" answer={plan}>
          {(changes) => <PendingChanges plan={changes} subject={subject} />}
        </Part>
      )}
    </>
  );
}

function Verdict({ status }: { status: Status }): VNode {
  const { state, ready, reason, message, drift, flapping, lastKnown, warnings, generation } = status;
  return (
    <div class="verdict">
      <div class="line">
        <StateLabel state={state} />
        <Age of={status} prefix="for " />
        <Serving of={status} />
        <Flags status={status} />
        <span class="tag">{visible(reason)}</span>
        {generation > 0 && <span class="tag">generation {generation}</span>}
      </div>
      <Message text={message} />
      {lastKnown && (
        <p class="note">
          It was {lastKnown.state} when last seen{lastKnown.at && `, on ${timeOf(lastKnown.at)}`}.
        </p>
      )}
      {drift && <p class="note">Its own status still says {ready ? "not ready" : "Ready"}.</p>}
      {flapping && <p class="note">It keeps losing its readiness without being changed.</p>}
      {warnings.length > 0 && (
        <Folded>
          {warnings.map((warning) => (
            <p key={warning} class="note">
              {visible(warning)}
            </p>
          ))}
        </Folded>
      )}
    </div>
  );
}

interface PartProps<T> {
  readonly title: string;
  readonly answer: Answer<T>;
  readonly children: (value: T) => ComponentChildren;
}

function Part<T>({ title, answer: { value, failure, isStale }, children }: PartProps<T>): VNode {
  const pending = isLive.value ? "Loading…" : "Not connected.";
  return (
    <section>
      <h3>
        {title}
        {value && isStale && ", as last heard"}
      </h3>
      {value ? children(value) : <p class={failure ? "note" : "quiet"}>{visibleLines(failure ?? pending)}</p>}
    </section>
  );
}
