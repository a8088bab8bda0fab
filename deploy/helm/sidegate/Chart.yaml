apiVersion: v2
name: sidegate
description: The control plane of Sidegate, the permission check in front of an AI agent's tool calls
type: application
version: 0.5.0
appVersion: 0.5.0
kubeVersion: ">=1.30.0-0"
