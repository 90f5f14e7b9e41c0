export { watchCertificates, type Certificates } from "./access/certificates.js";
export { createGuard, type Guard, type GuardOptions } from "./access/guard.js";
export type { Identity, ReviewAccess, ReviewToken, Right } from "./access/hub.js";
export type { Security } from "./access/security.js";
export type { Logger } from "./logger.js";
export { serveHttp, type HttpRoutes, type Route, type Visit } from "./http.js";
export { pageRoutes } from "./page/routes.js";
export { serve, type ServeOptions, type Serving } from "./serve.js";
export { mergeFleets, type Merged } from "./merged/fleet.js";
