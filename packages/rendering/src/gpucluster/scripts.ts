// Kubernetes expands `$(NAME)` and `$$` before the shell sees them, so neither form may occur here.
// Any change to these texts restarts the operand on every node.

/** For bash. Starts one of the DRA driver's kubelet plugins with what the init container found out about the driver. */
export function pluginScript(program: string): string {
  return `set -e
while IFS= read -r line || [ -n "$line" ]; do
  case "$line" in [A-Za-z_]*=*) export "$line" ;; esac
done < /run/nvidia/validations/driver-ready
if [ "$MASK_NVIDIA_DRIVER_PARAMS" = true ]; then
  # Keeps NVIDIA's libraries from recreating device nodes that were hidden from this container.
  sed 's/^ModifyDeviceFiles: 1$/ModifyDeviceFiles: 0/' /proc/driver/nvidia/params > /tmp/nvidia-params
  mount --bind /tmp/nvidia-params /proc/driver/nvidia/params
fi
exec ${program} -v "$LOG_VERBOSITY"
`;
}

/** For BusyBox. As process 1 a shell ignores SIGTERM unless it traps it, and the pod would hold its claim for 30 s more. */
export const validatedScript = `trap 'exit 0' TERM INT
echo "A GPU was claimed through DRA and answered nvidia-smi."
while true; do
  sleep 86400 &
  wait
done
`;
