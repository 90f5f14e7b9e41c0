export { causeLines, evidenceLines } from "./causes.js";
export { clusterLines } from "./clusters.js";
export { forecastLines } from "./forecasts.js";
export { gpuLines } from "./gpus.js";
export { historyLines, transitionLines } from "./history.js";
export { planLines } from "./plan.js";
export { createStatusTable } from "./statuses.js";
export { explanationLines } from "./tree.js";
export { formatDuration, gistOf, inStateColour, markOf, nameOf, servingNote } from "./words.js";
