// What an implementation of the service needs, and a caller does not.
export { abortError } from "./client/failure.js";
export { asDisconnected, asDisconnected as outOfSight, resumingWait } from "./client/resume.js";
export { refKey } from "./fleet/order.js";
export { fileDescriptors } from "./generated/descriptors.js";
export {
  ReadinessServiceService as readinessService,
  type ListStatusesRequest,
  type ListStatusesResponse,
  type ReadinessServiceServer,
} from "./generated/muster/v1/readiness_service.js";
export { formatAddress, isLoopback, parseAddress, type Address } from "./wire/address.js";
export {
  encodeCluster,
  encodeEvent,
  encodeExplanation,
  encodeFleetCause,
  encodePlan,
  encodeStatus,
  statusBytes,
} from "./wire/encode.js";
export { decodePreflightRequest, encodeForecasts, encodeGpus } from "./wire/capacity.js";
export { encodeError } from "./wire/errors.js";
export { decodeGate, encodeComparisons, encodeProgress } from "./wire/gate.js";
export { Ledger } from "./wire/ledger.js";
export { readTls, type TlsFiles, type TlsMaterial } from "./wire/tls-files.js";
export { decodeTransitionFilter, encodeHistory, encodeTransitions } from "./wire/history.js";
export { greeting, maxResponseBytes, maxPageSize } from "./wire/protocol.js";
export { decodeFilter, decodeMinGeneration, decodeTarget } from "./wire/requests.js";
