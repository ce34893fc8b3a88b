"""Making planned clips: on local devices, on a cluster, or through a paid service."""
