"""The class at a glance: one page that answers "what do I reteach tomorrow?"."""
