export { draVersions, type DraVersion, type GpuClusterOptions, type Operand } from "./context.js";
export { ImageError, imageVariables, type DefaultImages, type ImageName } from "./images.js";
export { InvalidGpuClusterError, parseGpuCluster, type FieldProblem, type GpuCluster } from "./parse.js";
export { defaultOperandNamespace, renderGpuCluster, renderStates, stateLabel, type RenderedState } from "./render.js";
