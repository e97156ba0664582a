"""Proves what can be proved about a deployment without an AWS account or Docker."""
