import { describe, expect, it } from "vitest";
import { ago, blamed, crashing, judged, merge, pod, unschedulable, warning } from "../../../test/build.js";
import { channelClass, claim, claiming, controller, domain, template, unplaced } from "../../../test/dra.js";

const worker = pod("worker", claiming(), unplaced);
const handWritten = pod("worker", claiming("channel"), unplaced);
const otherTemplate = template("other");
const otherDomain = domain({
  metadata: { name: "other" },
  spec: { channel: { resourceClaimTemplate: { name: "other" } } },
});

describe("a pod whose claim template is absent", () => {
  it("leads to the absent domain if Grove added the claim, and fails only after a while", () => {
    const got = judged(worker, otherTemplate, otherDomain);
    expect(got).toMatchObject({ state: "failing", message: "cannot be scheduled without claim template rack" });
    expect(blamed(got)).toEqual(["ComputeDomain/rack"]);
    const young = merge(worker, { metadata: { creationTimestamp: ago(5) } });
    expect(judged(young, otherTemplate, otherDomain).state).toBe("progressing");
  });

  it("asks for the domains when the dump has none", () => {
    expect(judged(worker, otherTemplate).rootCauses).toMatchObject([{ reason: "NotInDump" }]);
  });

  it("leads to the template if no domain is meant to make it", () => {
    expect(blamed(judged(handWritten, otherTemplate, otherDomain))).toEqual(["ResourceClaimTemplate/rack"]);
    const misnamed = merge(otherDomain, { metadata: { name: "rack" } });
    expect(blamed(judged(worker, otherTemplate, misnamed))).toEqual(["ResourceClaimTemplate/rack"]);
  });

  it("leads to a terminating domain, whatever its name", () => {
    const metadata = { name: "fabric", deletionTimestamp: ago(60), finalizers: ["grove.io/computedomain-finalizer"] };
    expect(judged(handWritten, domain({ metadata })).rootCauses).toMatchObject([
      { ref: { name: "fabric" }, reason: "Terminating", hint: expect.stringContaining("finalizers") },
    ]);
  });

  it("leads to the driver's controller if none is up, and else to the domain", () => {
    const objects = [domain({ status: null }), controller("old", crashing)];
    expect(blamed(judged(worker, ...objects))).toEqual(["Pod/old"]);
    expect(blamed(judged(worker, ...objects, controller("new")))).toEqual(["ComputeDomain/rack"]);
  });

  it("takes an Event's word in a dump without templates, and blames nothing without one", () => {
    const event = warning(
      handWritten,
      "FailedResourceClaimCreation",
      'resourceclaimtemplate.resource.k8s.io "rack" not found',
    );
    expect(blamed(judged(handWritten, event))).toEqual(["ResourceClaimTemplate/rack"]);
    expect(blamed(judged(handWritten))).toEqual(["Pod/worker"]);
    expect(blamed(judged(worker, domain()))).toEqual(["Pod/worker"]);
  });

  it("is held up by that whatever a scheduler says, until its claim is made", () => {
    expect(blamed(judged(merge(worker, claiming()), otherTemplate, otherDomain))).toEqual(["Pod/worker"]);
    expect(blamed(judged(merge(worker, unschedulable("no")), otherTemplate, otherDomain))).toEqual([
      "ComputeDomain/rack",
    ]);
  });
});

it("blames no domain while the template exists", () => {
  expect(blamed(judged(worker, template("rack"), otherDomain))).toEqual(["Pod/worker"]);
});

it("leads to an absent claim that the pod names, if claims were listed", () => {
  const naming = (resourceClaimName: string) =>
    pod("worker", unplaced, { spec: { resourceClaims: [{ resourceClaimName }] } });
  expect(blamed(judged(naming("shared"), claim(channelClass)))).toEqual(["ResourceClaim/shared"]);
  expect(blamed(judged(naming("shared")))).toEqual(["Pod/worker"]);
  expect(blamed(judged(naming("made"), claim(channelClass)))).toEqual(["Pod/worker"]);
});
