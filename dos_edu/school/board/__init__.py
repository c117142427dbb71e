"""The teacher's page and its projector."""
