// The operator's kinds have no `observedGeneration`. Only their workloads show whether it has acted on an edit.
import type { Selected, View } from "@muster/predicates";
import {
  basicsOf,
  failing,
  ifVisible,
  imageDifference,
  imageFields,
  imagesOf,
  isReady,
  restate,
} from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";
import { DaemonSet, Deployment } from "../../kubernetes/kinds.js";
import { operatorName } from "./status.js";
import type { OperandState, WantedImage, Workload } from "./workloads.js";

export const imageSpec = { repository: String, image: String, version: String } as const;
export const operandSpec = { enabled: Boolean, ...imageSpec } as const;
type ImageSpec = Selected<typeof imageSpec>;
type OperandSpec = Selected<typeof operandSpec>;

/** None if the spec leaves the image to the operator's default. */
export function imageOf({ repository = "", image = "", version = "" }: ImageSpec): WantedImage[] {
  if (repository === "" && version === "") return image === "" ? [] : [{ name: image }];
  return [{ name: `${repository}/${image}${version.startsWith("sha256:") ? "@" : ":"}${version}` }];
}

/** For a kernel module, which is built for each OS. */
export function moduleImageOf(spec: ImageSpec): WantedImage[] {
  return imageOf(spec).map((image) => ({ ...image, perOs: true }));
}

export function driverImages(
  driver: ImageSpec & { readonly manager: ImageSpec },
  ...sidecars: readonly OperandSpec[]
): WantedImage[] {
  const modules = [driver, ...sidecars.filter(({ enabled }) => enabled)];
  return [...modules.flatMap(moduleImageOf), ...imageOf(driver.manager)];
}

const template = { spec: { template: { spec: imageFields } } } as const;
const setImages = DaemonSet.select(template);
const deploymentImages = Deployment.select(template);

/** Each way in which the workloads are not what the spec names. `disabled` are those that it switches off. */
export function differences(states: readonly OperandState[], disabled: readonly Workload[], view: View): string[] {
  const outdated = states.flatMap(({ workloads, images = [] }) =>
    workloads.flatMap((workload) => {
      const difference = images.length > 0 && firstDifference(workload, images, view);
      return difference ? [`${labelOf(workload)} ${difference}`] : [];
    }),
  );
  const left = disabled.filter(
    ({ kind, name, namespace }) => !view.get(basicsOf(kind).common, name, namespace)?.metadata.deletionTimestamp,
  );
  return [...outdated, ...left.map((workload) => `${labelOf(workload)} is disabled, but still exists`)];
}

function labelOf({ kind, name }: Workload): string {
  return `${kind.kind}/${name}`;
}

function firstDifference(workload: Workload, wanted: readonly WantedImage[], view: View): string | undefined {
  const { kind, name, namespace, standing } = workload;
  if (standing === "missing") return undefined;
  const object = view.get(kind === Deployment ? deploymentImages : setImages, name, namespace);
  const images = object ? imagesOf(object.spec.template.spec) : [];
  return wanted
    .filter(({ name, perOs }) => !(perOs && images.some((image) => image.startsWith(`${name}-`))))
    .flatMap(({ name }) => imageDifference(images, name) ?? [])
    .at(0);
}

const operatorScale = Deployment.select({ spec: { replicas: Number } });

/** The operator's own Deployment, if that is why nothing happens. */
export function stoppedOperator(namespace: string, view: ReadinessView): Verdict | undefined {
  return ifVisible(() => {
    const own = view.verdict(Deployment, operatorName, namespace);
    if (!own || own.state === "unknown") return undefined;
    if (view.get(operatorScale, operatorName, namespace)?.spec.replicas !== 0) return isReady(own) ? undefined : own;
    const hint = { kubectl: ["-n", namespace, "scale", `deployment/${operatorName}`, "--replicas=1"] };
    return restate(own, failing("ScaledToZero", "is scaled to zero, so no edit is applied", { hint }));
  });
}

export const appliedSpecReads = [setImages, deploymentImages, operatorScale];
