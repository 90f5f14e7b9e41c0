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
