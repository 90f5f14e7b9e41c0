export { default, report, shutDown } from "@muster/operator/worker";
