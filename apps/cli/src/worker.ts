export { default, shutDown } from "@muster/operator/worker";
