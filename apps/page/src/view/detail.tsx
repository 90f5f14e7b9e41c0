import { refKey, visible, visibleLines } from "@muster/api/fleet";
import type { Explanation, History, PagePlan, Ref, Status } from "@muster/api/fleet";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fleet, isLive } from "../connection.js";
import { go } from "../location.js";
import { Outage } from "./link-state.js";
import { Age, Flags, Name, Serving, StateLabel } from "./parts.js";
import { PendingChanges } from "./plan.js";
import { WhatChanged } from "./rollouts.js";
import { Timeline } from "./timeline.js";
import { NextSteps, Tree } from "./tree.js";
import { useAnswer, type Answer } from "./use-answer.js";
import { placeOf, timeOf } from "./words.js";

const close = (): void => go({ open: undefined });

export function Detail({ subject }: { subject: Ref }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed gives the focus back to the link that opened it.
    return () => element?.close();
  }, []);

  const streamed = fleet.value?.cache.workloads.get(refKey(subject))?.status;
  const explanation = useAnswer<Explanation>("explain", subject, streamed, 5000);
  const history = useAnswer<History>("history", subject, streamed, 5000);
  const plan = useAnswer<PagePlan>(
    "plan",
    subject,
    `${streamed?.state} ${streamed?.drift} ${streamed?.generation}`,
    10_000,
  );
  const status = streamed ?? explanation.value;

  return (
    <dialog
      ref={dialog}
      aria-labelledby="subject"
      onCancel={close}
      onClick={({ target, currentTarget }) => target === currentTarget && close()}
    >
      <article>
        <header>
          <div>
            <p class="place">{placeOf(subject)}</p>
            <h2 id="subject">
              <Name of={subject} />
            </h2>
          </div>
          <button aria-keyshortcuts="Escape" onClick={close}>
            Close
          </button>
        </header>
        <Outage />
        {status && <Verdict status={status} />}
        {(!status?.ready || explanation.failure) && (
          <Part title="Why" answer={explanation}>
            {(value) => <Tree explanation={value} />}
          </Part>
        )}
        {explanation.value?.rollouts && <WhatChanged rollouts={explanation.value.rollouts} />}
        {explanation.value && <NextSteps causes={explanation.value.rootCauses} />}
        {status && (
          <>
            <Part title="Timeline" answer={history}>
              {(value) => <Timeline history={value} />}
            </Part>
            <Part title="Pending changes" answer={plan}>
              {(value) => <PendingChanges plan={value} subject={subject} />}
            </Part>
          </>
        )}
      </article>
    </dialog>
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
        <span class="tag">generation {generation}</span>
      </div>
      <p class="message">{visible(message)}</p>
      {lastKnown && (
        <p class="warning">
          It was {lastKnown.state} when last seen{lastKnown.at && `, on ${timeOf(lastKnown.at)}`}.
        </p>
      )}
      {drift && <p class="warning">Its own status still says {ready ? "not ready" : "Ready"}.</p>}
      {flapping && <p class="warning">It keeps losing its readiness without being changed.</p>}
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {visible(warning)}
        </p>
      ))}
    </div>
  );
}

interface PartProps<T> {
  readonly title: string;
  readonly answer: Answer<T>;
  readonly children: (value: T) => ComponentChildren;
}

function Part<T>({ title, answer: { value, failure }, children }: PartProps<T>): VNode {
  const pending = isLive.value ? "Loading…" : "Not connected.";
  return (
    <section>
      <h3>{title}</h3>
      {value ? children(value) : <p class={failure ? "warning" : "quiet"}>{visibleLines(failure ?? pending)}</p>}
    </section>
  );
}
