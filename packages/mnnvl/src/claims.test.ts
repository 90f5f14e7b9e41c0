import { expect, it } from "vitest";
import { container } from "../test/build.js";
import { injectClaim } from "./index.js";

const claim = { name: "mnnvl-claim" };
const claiming = (gpus: number) => ({
  ...container(gpus),
  resources: { ...container(gpus).resources, claims: [claim] },
});

it("gives the claim to the pod and to each container with GPUs, and leaves its argument alone", () => {
  const podSpec = {
    hostNetwork: true,
    resourceClaims: [{ name: "nic" }],
    initContainers: [container(1), container()],
    containers: [container(0), container(4)],
  };
  const before = structuredClone(podSpec);

  expect(injectClaim(podSpec, "chat-0-rack")).toStrictEqual({
    hostNetwork: true,
    resourceClaims: [{ name: "nic" }, { ...claim, resourceClaimTemplateName: "chat-0-rack" }],
    initContainers: [claiming(1), container()],
    containers: [container(0), claiming(4)],
  });
  expect(podSpec).toStrictEqual(before);
});

it("does not give a container the claim twice", () => {
  expect(injectClaim({ containers: [claiming(4)] }, "chat-0").containers).toEqual([claiming(4)]);
});

it("returns a pod with no GPUs, or with the claim already, as it is", () => {
  for (const podSpec of [{ containers: [container()] }, injectClaim({ containers: [container(4)] }, "chat-0")]) {
    expect(injectClaim(podSpec, "chat-1")).toBe(podSpec);
  }
});
