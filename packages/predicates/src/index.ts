export { isOfKind, withKind, withoutLists, type AnyObject, type ObjectList } from "./client-objects.js";
export { allOf, anyOf, created, deleted, narrow, not, updated, where } from "./combinators.js";
export { deepEqual, firstDifference, formatPath, type Path } from "./difference.js";
export { entry } from "./entry.js";
export { messageOf } from "./error.js";
export { byType, counter, eachValue, optional, unlessHealthy } from "./fields.js";
export type { Fields, Marked, Selected, Shape, Wire } from "./fields.js";
export { onFieldChange, type FieldChange, type Informer } from "./informer.js";
export { normalize } from "./normalize.js";
export { apiVersionOf, groupOf, identityOf, isKubeObject, isRecord, keyOf, kindId, pluralOf } from "./object.js";
export type { Address, Identity, KubeObject, Resource } from "./object.js";
export { sharesSelected } from "./project.js";
export {
  createPruner,
  firstDropped,
  healthyShapesOf,
  shapesOf,
  type HealthyMask,
  type Mask,
  type Pruner,
} from "./prune.js";
export { amountOf, formatQuantity, parseQuantity, type Quantity } from "./quantity.js";
export { controlledBy, defineIndex, everywhere, inNamespace, ownedBy, type Index, type Query } from "./query.js";
export { revisionChanged, type Revisions } from "./revision.js";
export { CircularError, MutableTally, rule, type RuleOptions } from "./rule.js";
export { combine, defineKind, MalformedError, selectFrom, withHealth } from "./selection.js";
export type { ChangePredicate, EventFilter, Health, InputOf, Kind, KindOf, Selection } from "./selection.js";
export { createSnapshot, type Evaluation, type Snapshot, type SnapshotOptions } from "./snapshot.js";
export {
  createView,
  isComplete,
  isUnseen,
  limitedTo,
  nobody,
  UnseenError,
  type Coverage,
  type LiveRead,
  type Recorder,
  type Rule,
  type SharedWork,
  type Shortcut,
  type Tally,
  type Unseen,
  type View,
} from "./view.js";
