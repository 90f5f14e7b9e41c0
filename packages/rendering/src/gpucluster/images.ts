import type { ImageSpec } from "./spec.js";

/** The variables from which the GPU Operator takes its default images. */
export const imageVariables = {
  draDriver: "DRA_DRIVER_IMAGE",
  dcgm: "DCGM_IMAGE",
  dcgmExporter: "DCGM_EXPORTER_IMAGE",
  validator: "VALIDATOR_IMAGE",
} as const;

export type ImageName = keyof typeof imageVariables;
export type DefaultImages = Readonly<Partial<Record<ImageName, string | undefined>>>;

/** Its message is the GPU Operator's, since it ends up in a GPUCluster's status. */
export class ImageError extends Error {
  override readonly name = "ImageError";
  readonly image: ImageName;

  constructor(image: ImageName, message: string) {
    super(message);
    this.image = image;
  }
}

type Reference = Pick<ImageSpec, "repository" | "image" | "version">;

export function resolveImage(
  name: ImageName,
  defaults: DefaultImages,
  { repository, image, version }: Reference = { repository: "", image: "", version: "" },
): string {
  if (repository === "" && version === "") {
    const whole = image || defaults[name];
    if (whole) return whole;
    throw new ImageError(name, `empty image path provided through both CR and ENV ${imageVariables[name]}`);
  }
  if (repository === "" || image === "" || version === "") {
    const given = `repository=${repository}, image=${image}, version=${version}`;
    throw new ImageError(name, `invalid image specification: repository, image and version must all be set (${given})`);
  }
  return `${repository}/${image}${version.startsWith("sha256:") ? "@" : ":"}${version}`;
}
