export { claimName, injectClaim } from "./claims.js";
export { domainFinalizer, replicaLabel, requiredDomains, setLabel, type ComputeDomain } from "./domains.js";
export { groupOfClique, groupsOf, mixesAnnotations, unnamedGroup } from "./groups.js";
export { claimTemplateName, computeDomainName } from "./names.js";
export { computeDomainsFor, parsePodCliqueSet } from "./parse.js";
export { autoAnnotation, groupAnnotation } from "./set.js";
export type { CliqueTemplate, Container, Options, PodCliqueSet, PodSpec, ScalingGroupTemplate } from "./set.js";
export { triage, type ExistingDomain, type Triage } from "./triage.js";
export { InvalidSetError, validate, validateUpdate, type Problem, type Validation } from "./validate.js";
