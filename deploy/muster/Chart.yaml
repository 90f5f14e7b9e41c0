apiVersion: v2
name: muster
description: Is it ready, and if not, what exactly blocks it? A fleet operator for GPU inference on Kubernetes.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
