import type { Selected } from "@muster/predicates";

/** Of a pod template, and not of a pod, whose images admission webhooks often rewrite. */
export const imageFields = { containers: [{ image: String }], initContainers: [{ image: String }] } as const;

/** Main containers first. */
export function imagesOf({ containers, initContainers }: Selected<typeof imageFields>): string[] {
  return [...containers, ...initContainers].flatMap(({ image }) => (image ? [image] : []));
}

/** How a template differs from a spec that names this image. One whose images are not known differs in nothing. */
export function imageDifference(images: readonly string[], wanted: string | undefined): string | undefined {
  if (!wanted || images.length === 0) return undefined;
  // An admission policy may have pinned the tag to a digest.
  if (images.some((image) => image === wanted || image.startsWith(`${wanted}@`))) return undefined;
  const untagged = wanted.slice(0, wanted.lastIndexOf(":") + 1);
  return `has image ${images.find((image) => image.startsWith(untagged)) ?? images[0] ?? ""}, not ${wanted}`;
}

/** By name and tag alone, for an image that an admission policy may have moved to a mirror or pinned to a digest. */
export function isOtherImage(actual: string | undefined, wanted: string | undefined): boolean {
  if (!actual || !wanted) return false;
  const [has, wants] = [partsOf(actual), partsOf(wanted)];
  if (wants.digest) return has.digest !== wants.digest;
  const lostTag = has.digest !== undefined && has.tag === undefined;
  return has.name !== wants.name || (!lostTag && (has.tag ?? "latest") !== (wants.tag ?? "latest"));
}

function partsOf(image: string): Readonly<Record<"name" | "tag" | "digest", string | undefined>> {
  const [tagged = "", digest] = image.slice(image.lastIndexOf("/") + 1).split("@");
  const [name, tag] = tagged.split(":");
  return { name, tag, digest };
}
