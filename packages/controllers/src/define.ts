// `@muster/controllers/define`: what a controller is written with, a plug-in's as much as a built-in one.
export { defineController, planner } from "./controller.js";
export type { Controller, ControllerContext, ControllerDefinition, ControllerParts, Planner } from "./controller.js";
export * from "./permission.js";
export * from "./plan.js";
