export type { Logger } from "./calls.js";
export { serve, type ServeOptions, type Serving } from "./serve.js";
