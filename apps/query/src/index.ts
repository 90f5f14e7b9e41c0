export type { Logger } from "./calls.js";
export { serveHttp } from "./http.js";
export { isLoopback } from "./listen.js";
export { serve, type ServeOptions, type Serving } from "./serve.js";
