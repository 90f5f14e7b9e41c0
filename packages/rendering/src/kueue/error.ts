/** No Workload can be made of this input. The message names the field. */
export class WorkloadInputError extends Error {
  override readonly name = "WorkloadInputError";
}
